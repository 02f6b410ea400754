// The checks of CUDA, NVRTC and nvJitLink.
#include <array>
#include <cstring>
#include <optional>

#include <gpushim/cuda.hpp>
#include <gpushim/nvjitlink.hpp>
#include <gpushim/nvrtc.hpp>

#include "smoke/checks.hpp"

namespace gpushim::tool {
namespace {

// The kernel in PTX, so that the driver and nvJitLink can be checked without NVRTC.
constexpr const char* add_ptx = R"(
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

// Nothing if there is no driver or no device.
std::optional<CUdevice> first_device() {
  const CUresult status = cuda::cuInit(0);
  if (status == CUDA_ERROR_NO_DEVICE || status == CUDA_ERROR_STUB_LIBRARY) return std::nullopt;
  cuda::check(status);
  CUdevice device = 0;
  cuda::check(cuda::cuDeviceGet(&device, 0));
  return device;
}

std::string target() {
  const std::optional<CUdevice> device = first_device();
  if (!device) return "sm_80";
  int major = 0;
  int minor = 0;
  cuda::check(
      cuda::cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, *device));
  cuda::check(
      cuda::cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, *device));
  return "sm_" + std::to_string(major) + std::to_string(minor);
}

CUdeviceptr upload(const std::vector<int>& numbers) {
  CUdeviceptr memory = 0;
  cuda::check(cuda::cuMemAlloc(&memory, VectorAdd::bytes));
  cuda::check(cuda::cuMemcpyHtoD(memory, numbers.data(), VectorAdd::bytes));
  return memory;
}

Checked run(const void* code) {
  const std::optional<CUdevice> device = first_device();
  if (!device) return {"", target()};
  CUcontext context = nullptr;
  cuda::check(cuda::cuDevicePrimaryCtxRetain(&context, *device));
  cuda::check(cuda::cuCtxSetCurrent(context));
  CUmodule module = nullptr;
  CUfunction kernel = nullptr;
  cuda::check(cuda::cuModuleLoadData(&module, code));
  cuda::check(cuda::cuModuleGetFunction(&kernel, module, "add"));

  VectorAdd numbers;
  CUdeviceptr a = upload(numbers.a);
  CUdeviceptr b = upload(numbers.b);
  CUdeviceptr sum = upload(numbers.sum);
  unsigned count = VectorAdd::count;
  std::array<void*, 4> arguments{&a, &b, &sum, &count};
  cuda::check(cuda::cuLaunchKernel(kernel, VectorAdd::blocks, 1, 1, VectorAdd::block, 1, 1, 0,
                                   nullptr, arguments.data(), nullptr));
  cuda::check(cuda::cuMemcpyDtoH(numbers.sum.data(), sum, VectorAdd::bytes));
  numbers.verify();

  std::array<char, 256> name{};
  cuda::check(cuda::cuDeviceGetName(name.data(), name.size(), *device));
  return {name.data(), ""};
}

}  // namespace

Checked check_cuda() {
  if (first_device()) return run(add_ptx);
  if (!nvrtc::available()) throw NotInstalled("there is no device, and no NVRTC to compile with");
  return check_nvrtc();
}

// To a CUBIN, which a driver older than NVRTC can still load.
Checked check_nvrtc() {
  nvrtcProgram program = nullptr;
  nvrtc::check(
      nvrtc::nvrtcCreateProgram(&program, VectorAdd::cuda_source, "add.cu", 0, nullptr, nullptr));
  const std::string architecture = "--gpu-architecture=" + target();
  const char* option = architecture.c_str();
  std::size_t size = 0;
  if (const nvrtcResult status = nvrtc::nvrtcCompileProgram(program, 1, &option);
      status != NVRTC_SUCCESS) {
    nvrtc::check(nvrtc::nvrtcGetProgramLogSize(program, &size));
    std::string log(size, '\0');
    nvrtc::check(nvrtc::nvrtcGetProgramLog(program, log.data()));
    throw std::runtime_error(nvrtc::name(status) + ("\n" + log));
  }
  nvrtc::check(nvrtc::nvrtcGetCUBINSize(program, &size));
  std::string cubin(size, '\0');
  nvrtc::check(nvrtc::nvrtcGetCUBIN(program, cubin.data()));
  VectorAdd::verify_compiled(cubin);
  return run(cubin.data());
}

Checked check_nvjitlink() {
  const std::string architecture = "-arch=" + target();
  const char* option = architecture.c_str();
  nvJitLinkHandle linker = nullptr;
  nvjitlink::check(nvjitlink::nvJitLinkCreate(&linker, 1, &option));
  nvjitlink::check(nvjitlink::nvJitLinkAddData(linker, NVJITLINK_INPUT_PTX, add_ptx,
                                               std::strlen(add_ptx) + 1, "add.ptx"));
  nvjitlink::check(nvjitlink::nvJitLinkComplete(linker));
  std::size_t size = 0;
  nvjitlink::check(nvjitlink::nvJitLinkGetLinkedCubinSize(linker, &size));
  std::string cubin(size, '\0');
  nvjitlink::check(nvjitlink::nvJitLinkGetLinkedCubin(linker, cubin.data()));
  VectorAdd::verify_compiled(cubin);
  return run(cubin.data());
}

}  // namespace gpushim::tool
