// One binary that runs a kernel on CUDA, HIP or OpenCL: the first that has a device and a compiler.
#include <gpushim/cuda.hpp>
#include <gpushim/hip.hpp>
#include <gpushim/hiprtc.hpp>
#include <gpushim/nvrtc.hpp>
#include <gpushim/opencl.hpp>

#include <array>
#include <iostream>

namespace {

using Numbers = std::array<int, 4>;
using Backend = std::pair<const char*, void (*)(Numbers&)>;

constexpr const char* gpu_source = R"(
extern "C" __global__ void square(int* numbers) { numbers[threadIdx.x] *= numbers[threadIdx.x]; })";

void with_cuda(Numbers& numbers) {
  namespace cu = gpushim::cuda;
  namespace rtc = gpushim::nvrtc;
  CUcontext context = nullptr;
  cu::check(cu::cuInit(0));
  cu::check(cu::cuCtxCreate(&context, nullptr, 0, 0));
  nvrtcProgram program = nullptr;
  std::size_t size = 0;
  rtc::check(rtc::nvrtcCreateProgram(&program, gpu_source, "square.cu", 0, nullptr, nullptr));
  rtc::check(rtc::nvrtcCompileProgram(program, 0, nullptr));
  rtc::check(rtc::nvrtcGetPTXSize(program, &size));
  std::string code(size, '\0');
  rtc::check(rtc::nvrtcGetPTX(program, code.data()));
  CUmodule module = nullptr;
  CUfunction square = nullptr;
  CUdeviceptr memory = 0;
  void* argument = &memory;
  cu::check(cu::cuModuleLoadData(&module, code.data()));
  cu::check(cu::cuModuleGetFunction(&square, module, "square"));
  cu::check(cu::cuMemAlloc(&memory, sizeof numbers));
  cu::check(cu::cuMemcpyHtoD(memory, numbers.data(), sizeof numbers));
  cu::check(
      cu::cuLaunchKernel(square, 1, 1, 1, numbers.size(), 1, 1, 0, nullptr, &argument, nullptr));
  cu::check(cu::cuMemcpyDtoH(numbers.data(), memory, sizeof numbers));
}

void with_hip(Numbers& numbers) {
  namespace hip = gpushim::hip;
  namespace rtc = gpushim::hiprtc;
  hip::check(hip::hipInit(0));
  hiprtcProgram program = nullptr;
  std::size_t size = 0;
  rtc::check(rtc::hiprtcCreateProgram(&program, gpu_source, "square.hip", 0, nullptr, nullptr));
  rtc::check(rtc::hiprtcCompileProgram(program, 0, nullptr));
  rtc::check(rtc::hiprtcGetCodeSize(program, &size));
  std::string code(size, '\0');
  rtc::check(rtc::hiprtcGetCode(program, code.data()));
  hipModule_t module = nullptr;
  hipFunction_t square = nullptr;
  void* memory = nullptr;
  void* argument = static_cast<void*>(&memory);
  hip::check(hip::hipModuleLoadData(&module, code.data()));
  hip::check(hip::hipModuleGetFunction(&square, module, "square"));
  hip::check(hip::hipMalloc(&memory, sizeof numbers));
  hip::check(hip::hipMemcpy(memory, numbers.data(), sizeof numbers, hipMemcpyHostToDevice));
  hip::check(hip::hipModuleLaunchKernel(square, 1, 1, 1, numbers.size(), 1, 1, 0, nullptr,
                                        &argument, nullptr));
  hip::check(hip::hipMemcpy(numbers.data(), memory, sizeof numbers, hipMemcpyDeviceToHost));
}

void with_opencl(Numbers& numbers) {
  namespace cl = gpushim::opencl;
  const char* source =
      "kernel void square(global int* n) { n[get_global_id(0)] *= n[get_global_id(0)]; }";
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_int status = CL_SUCCESS;
  const auto checked = [&status](auto* handle) {
    cl::check(status);
    return handle;
  };
  cl::check(cl::clGetPlatformIDs(1, &platform, nullptr));
  cl::check(cl::clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  cl_context context = checked(cl::clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status));
  cl_command_queue queue = checked(cl::clCreateCommandQueue(context, device, 0, &status));
  cl_program program =
      checked(cl::clCreateProgramWithSource(context, 1, &source, nullptr, &status));
  cl::check(cl::clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel square = checked(cl::clCreateKernel(program, "square", &status));
  cl_mem memory = checked(
      cl::clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers.data(), &status));
  const std::size_t count = numbers.size();
  cl::check(cl::clSetKernelArg(square, 0, sizeof(cl_mem), static_cast<void*>(&memory)));
  cl::check(
      cl::clEnqueueNDRangeKernel(queue, square, 1, nullptr, &count, nullptr, 0, nullptr, nullptr));
  cl::check(cl::clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof numbers, numbers.data(), 0,
                                    nullptr, nullptr));
}

}  // namespace

// pick_backend [CUDA | HIP | OpenCL]. It leaves the clean-up to the end of the process.
int main(int argc, char** argv) {
  for (const auto& [name, run] :
       {Backend{"CUDA", with_cuda}, {"HIP", with_hip}, {"OpenCL", with_opencl}}) {
    if (argc > 1 && std::string(argv[1]) != name) continue;
    try {
      Numbers numbers{1, 2, 3, 4};
      run(numbers);
      std::cout << name << ':';
      for (const int number : numbers) std::cout << ' ' << number;
      std::cout << '\n';
      return 0;
    } catch (const gpushim::Error& error) {
      std::cerr << "Not " << name << ": " << error.name() << '\n';
    }
  }
  return 1;
}
