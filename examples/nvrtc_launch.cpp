// Compiles a kernel with NVRTC, and launches it if there is a GPU.
#include <gpushim/cuda.hpp>
#include <gpushim/nvrtc.hpp>

#include <array>
#include <iostream>

namespace {

namespace cu = gpushim::cuda;
namespace rtc = gpushim::nvrtc;

constexpr const char* source = R"(
extern "C" __global__ void square(int* numbers) { numbers[threadIdx.x] *= numbers[threadIdx.x]; })";

// Compiles to a CUBIN and not to PTX, so that the driver may be older than NVRTC.
std::string compile(int architecture) {
  const std::string option = "-arch=sm_" + std::to_string(architecture);
  const char* options = option.c_str();
  nvrtcProgram program = nullptr;
  std::size_t size = 0;
  rtc::check(rtc::nvrtcCreateProgram(&program, source, "square.cu", 0, nullptr, nullptr));
  rtc::check(rtc::nvrtcCompileProgram(program, 1, &options));
  rtc::check(rtc::nvrtcGetCUBINSize(program, &size));
  std::string cubin(size, '\0');
  rtc::check(rtc::nvrtcGetCUBIN(program, cubin.data()));
  rtc::check(rtc::nvrtcDestroyProgram(&program));
  return cubin;
}

void launch() {
  int major = 0;
  int minor = 0;
  cu::check(cu::cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
  cu::check(cu::cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0));
  CUcontext context = nullptr;
  CUmodule module = nullptr;
  CUfunction square = nullptr;
  cu::check(cu::cuCtxCreate(&context, nullptr, 0, 0));
  cu::check(cu::cuModuleLoadData(&module, compile((major * 10) + minor).data()));
  cu::check(cu::cuModuleGetFunction(&square, module, "square"));

  std::array numbers{1, 2, 3, 4};
  CUdeviceptr memory = 0;
  void* argument = &memory;
  cu::check(cu::cuMemAlloc(&memory, sizeof numbers));
  cu::check(cu::cuMemcpyHtoD(memory, numbers.data(), sizeof numbers));
  const auto threads = static_cast<unsigned>(numbers.size());
  cu::check(cu::cuLaunchKernel(square, 1, 1, 1, threads, 1, 1, 0, nullptr, &argument, nullptr));
  cu::check(cu::cuMemcpyDtoH(numbers.data(), memory, sizeof numbers));
  cu::check(cu::cuCtxDestroy(context));
  std::cout << "GPU:";
  for (const int number : numbers) std::cout << ' ' << number;
  std::cout << '\n';
}

}  // namespace

int main() {
  try {
    if (cu::cuInit(0) == CUDA_SUCCESS) {
      launch();
    } else {
      const std::string cubin = compile(80);
      std::cout << "No GPU. Compiled " << cubin.size() << " bytes for sm_80.\n";
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
