// The check of NCCL and of RCCL, whose functions have the same names.
#pragma once

#include GPUSHIM_TOOL_HEADER

#include "gpu.hpp"
#include "numbers.hpp"
#include "os/os.hpp"

namespace gpushim::tool {

// It is static because each of the two compiles it against another binding.
static Checked check_all_reduce(const Gpu& gpu) {
  namespace nccl = gpushim::GPUSHIM_TOOL_BINDING;
  if (!gpu.exists()) {
    int version = 0;
    nccl::check(nccl::ncclGetVersion(&version));
    return only_version(version / 10000, version % 10000 / 100);
  }
  // The library listens for its peers even if it has none, so keep that off the network.
  os::set_variable("NCCL_SOCKET_IFNAME", "lo");
  os::unset_variable("NCCL_COMM_ID");

  Numbers numbers = some_numbers(1000, 1);
  const float* input = gpu.upload(numbers);
  auto* output = gpu.allocate<float>(numbers.size());
  const int device = 0;
  ncclComm_t ranks = nullptr;
  nccl::check(nccl::ncclCommInitAll(&ranks, 1, &device));

  // Over one rank, a plain sum would be only a copy. With a factor, a kernel has to run.
  float factor = 3;
  ncclRedOp_t scaled_sum{};
  nccl::check(nccl::ncclRedOpCreatePreMulSum(&scaled_sum, &factor, ncclFloat,
                                             ncclScalarHostImmediate, ranks));
  nccl::check(
      nccl::ncclAllReduce(input, output, numbers.size(), ncclFloat, scaled_sum, ranks, nullptr));
  for (float& number : numbers) number *= factor;
  expect("the all-reduce", gpu.download(output, numbers.size()), numbers);

  // Otherwise the library may leave files in /dev/shm.
  nccl::check(nccl::ncclCommDestroy(ranks));
  return gpu.passed();
}

}  // namespace gpushim::tool
