// calls COUNT ROUNDS: calls with 1 and 11 arguments in each way, and prints the nanoseconds a call
// of each round. The shim's two symbols are renamed, so that the driver can be linked directly too.
#include <gpushim/cuda.hpp>

#include <dlfcn.h>
#include <array>
#include <cstdio>

#include "clock.h"

extern "C" decltype(cuCtxGetCurrent) shim_cuCtxGetCurrent;
extern "C" decltype(cuLaunchKernel) shim_cuLaunchKernel;

namespace {

decltype(&cuCtxGetCurrent) get_current = nullptr;
decltype(&cuLaunchKernel) launch = nullptr;
CUcontext context = nullptr;
CUfunction kernel = nullptr;

// NOLINTBEGIN(bugprone-macro-parentheses): a function's name, and a list of arguments.
#define LOOP(name, call)                                          \
  __attribute__((noinline, aligned(256))) void name(long count) { \
    for (; count != 0; --count) call;                             \
  }
#define LOOPS(name, one, eleven) \
  LOOP(name##_1, one(&context))  \
  LOOP(name##_11, eleven(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr))
// NOLINTEND(bugprone-macro-parentheses)

LOOPS(direct, cuCtxGetCurrent, cuLaunchKernel)
LOOPS(shim, shim_cuCtxGetCurrent, shim_cuLaunchKernel)
LOOPS(pointer, get_current, launch)
LOOPS(wrapper, gpushim::cuda::cuCtxGetCurrent, gpushim::cuda::cuLaunchKernel)

// The fake driver lacks these functions, and needs none of them.
void prepare_gpu() {
  CUmodule module = nullptr;
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  cuModuleLoadData(&module, ".version 7.0\n.target sm_50\n.address_size 64\n.entry empty() {}");
  cuModuleGetFunction(&kernel, module, "empty");
}

}  // namespace

// callgrind counts from its start to its end.
// NOLINTNEXTLINE(misc-use-internal-linkage)
extern "C" __attribute__((noinline)) double measure(void (*volatile loop)(long), long count) {
  const double start = nanoseconds();
  loop(count);
  return (nanoseconds() - start) / static_cast<double>(count);
}

int main(int argc, char** argv) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (argc != 3 || cuInit(0) != CUDA_SUCCESS) return 1;
  get_current = reinterpret_cast<decltype(get_current)>(dlsym(driver, "cuCtxGetCurrent"));
  launch = reinterpret_cast<decltype(launch)>(dlsym(driver, "cuLaunchKernel"));
  prepare_gpu();
  if (launch(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr) != CUDA_SUCCESS) return 1;
  const std::array loops{direct_1,  shim_1,  pointer_1,  wrapper_1,
                         direct_11, shim_11, pointer_11, wrapper_11};
  for (const auto loop : loops) loop(1);
  const long count = std::strtol(argv[1], nullptr, 10);
  for (long round = std::strtol(argv[2], nullptr, 10); round > 0; --round) {
    // Each takes its turn at going first.
    std::array<double, loops.size()> times{};
    for (std::size_t step = 0; step < loops.size(); ++step) {
      const std::size_t index = (step + static_cast<std::size_t>(round)) % loops.size();
      times[index] = measure(loops[index], count);
      if (kernel != nullptr) cuCtxSynchronize();
    }
    for (const double time : times) std::printf("%.5f ", time);
    std::puts("");
  }
}
