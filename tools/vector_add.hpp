#pragma once

#include <string>
#include <vector>

namespace gpushim::tool {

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

  // The kernel in PTX, so that the driver and nvJitLink can be checked without NVRTC.
  static constexpr const char* ptx = R"(
.version 6.0
.target sm_50
.address_size 64
.visible .entry add(.param .u64 a, .param .u64 b, .param .u64 sum, .param .u32 count) {
  .reg .pred past;
  .reg .u32 block, width, thread, i, n, x, y;
  .reg .u64 p;
  mov.u32 block, %ctaid.x;
  mov.u32 width, %ntid.x;
  mov.u32 thread, %tid.x;
  mad.lo.u32 i, block, width, thread;
  ld.param.u32 n, [count];
  setp.ge.u32 past, i, n;
  @past ret;
  ld.param.u64 p, [a];
  mad.wide.u32 p, i, 4, p;
  ld.u32 x, [p];
  ld.param.u64 p, [b];
  mad.wide.u32 p, i, 4, p;
  ld.u32 y, [p];
  add.u32 x, x, y;
  ld.param.u64 p, [sum];
  mad.wide.u32 p, i, 4, p;
  st.u32 [p], x;
  ret;
})";

  VectorAdd();

  // The first throws if a sum is wrong. The second throws unless the code is an ELF file that holds
  // the kernel.
  void verify() const;
  static void verify_compiled(const std::string& code);

  std::vector<int> a;
  std::vector<int> b;
  std::vector<int> sum;
};

}  // namespace gpushim::tool
