// One check for each API. Each runs in a process of its own, so none frees what it allocates.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace gpushim::tool {

// Thrown when the library is there, but not something else that the check needs.
struct NotInstalled : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The device that ran the kernel; or none, and then the target that it was compiled for.
struct Checked {
  std::string device;
  std::string target;
};

Checked check_cuda();
Checked check_nvrtc();
Checked check_nvjitlink();
Checked check_opencl();
Checked check_hip();
Checked check_hiprtc();
Checked check_comgr();

// Launches add(a, b, sum, count) from the code on HIP's first device, if there is one.
Checked run_on_hip(const std::string& code, const std::string& target);

// The architecture of HIP's first device, or a common one if there is none.
std::string hip_target();

// The numbers for the kernel that every check builds: sum[i] = a[i] + b[i].
struct VectorAdd {
  static constexpr unsigned block = 64;
  static constexpr unsigned blocks = 16;
  static constexpr unsigned count = (block * blocks) - 24;  // So that the bounds check matters.
  static constexpr std::size_t bytes = count * sizeof(int);

  static constexpr const char* cuda_source = R"(
extern "C" __global__ void add(const int* a, const int* b, int* sum, unsigned count) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sum[i] = a[i] + b[i];
})";

  VectorAdd();

  // Each throws if it is not so.
  void verify() const;
  static void verify_compiled(const std::string& code);

  std::vector<int> a;
  std::vector<int> b;
  std::vector<int> sum;
};

}  // namespace gpushim::tool
