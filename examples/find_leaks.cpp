// Reports the OpenCL buffers that some code creates and never releases.
#include <gpushim/opencl.hpp>
#include <gpushim/override.hpp>

#include <cstdio>
#include <map>

namespace {

void leaky_code() {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  clReleaseMemObject(clCreateBuffer(context, CL_MEM_READ_WRITE, 1000, nullptr, nullptr));
  clCreateBuffer(context, CL_MEM_READ_WRITE, 2000, nullptr, nullptr);
  clReleaseContext(context);
}

}  // namespace

int main() {
  std::map<cl_mem, size_t> live;
  const gpushim::Override create(GPUSHIM_FUNCTION(opencl, clCreateBuffer),
                                 [&](auto real, cl_context context, cl_mem_flags flags, size_t size,
                                     void* host, cl_int* status) {
                                   cl_mem buffer = real(context, flags, size, host, status);
                                   if (buffer != nullptr) live[buffer] = size;
                                   return buffer;
                                 });
  const gpushim::Override release(GPUSHIM_FUNCTION(opencl, clReleaseMemObject),
                                  [&](auto real, cl_mem buffer) {
                                    live.erase(buffer);
                                    return real(buffer);
                                  });

  leaky_code();
  for (const auto& entry : live) std::printf("leaked a buffer of %zu bytes\n", entry.second);
}
