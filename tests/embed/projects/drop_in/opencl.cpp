// A program for Khronos's C++ header. It prints a kernel's result.
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include <cstdio>

int main() try {
  std::vector<int> numbers{1, 2, 3};
  const cl::Program program(
      "kernel void square(global int* n) { n[get_global_id(0)] *= n[get_global_id(0)]; }");
  program.build("");
  const cl::Buffer buffer(numbers.begin(), numbers.end(), false);
  cl::KernelFunctor<cl::Buffer>(program, "square")(cl::EnqueueArgs(cl::NDRange(numbers.size())),
                                                   buffer);
  cl::copy(buffer, numbers.begin(), numbers.end());
  std::printf("%d %d %d\n", numbers[0], numbers[1], numbers[2]);
} catch (const std::exception& error) {
  std::printf("failed in %s\n", error.what());
}
