#include <gpushim/comgr.hpp>
#include <gpushim/cuda.hpp>
#include <gpushim/cuda_gl.hpp>
#include <gpushim/hip.hpp>
#include <gpushim/hiprtc.hpp>
#include <gpushim/nvjitlink.hpp>
#include <gpushim/nvrtc.hpp>
#include <gpushim/opencl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using namespace std::string_literals;

// Nothing in this program loads a library, so these tests can share a process.
gpushim_library* absent(gpushim_library* library) {
  REQUIRE(gpushim_set_path(library, "/nowhere") == 1);
  return library;
}

template <typename Action>
Error thrown_by(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  return {0, "nothing was thrown", "", 0, ""};
}

}  // namespace

TEST_CASE("name() knows every kind of enumeration, and OpenCL's status codes") {
  CHECK(cuda::name(CUDA_ERROR_NO_DEVICE) == "CUDA_ERROR_NO_DEVICE"s);
  CHECK(cuda::name(CU_MEMORYTYPE_HOST) == "CU_MEMORYTYPE_HOST"s);
  CHECK(cuda::name(CU_GL_DEVICE_LIST_ALL) == "CU_GL_DEVICE_LIST_ALL"s);
  CHECK(cuda::name(static_cast<CUresult>(998)) == "unknown CUresult"s);
  CHECK(hip::name(hipErrorMemoryAllocation) == "hipErrorOutOfMemory"s);
  CHECK(hip::name(hipComputeModeExclusive) == "hipComputeModeExclusive"s);
  CHECK(opencl::name(CL_SUCCESS) == "CL_SUCCESS"s);
  CHECK(opencl::name(-1) == "CL_DEVICE_NOT_FOUND"s);
  CHECK(opencl::name(CL_PLATFORM_NOT_FOUND_KHR) == "CL_PLATFORM_NOT_FOUND_KHR"s);
}

TEST_CASE("check() throws the code, its name, the caller's line and the loader's reason") {
  absent(cuda::library());
  CHECK_FALSE(cuda::available());
  CHECK_NOTHROW(cuda::check(CUDA_SUCCESS));
  const int line = __LINE__ + 1;
  const Error error = thrown_by([] { cuda::check(cuda::cuInit(0)); });
  CHECK(error.code() == CUDA_ERROR_NO_DEVICE);
  CHECK(error.name() == "CUDA_ERROR_NO_DEVICE"s);
  CHECK(error.file() == std::string(__FILE__));
  CHECK(error.line() == line);
  CHECK_THAT(error.reason(), ContainsSubstring("cuInit") && ContainsSubstring("/nowhere"));
  CHECK_THAT(error.what(), ContainsSubstring(error.name()) && ContainsSubstring(error.reason()));
  CHECK(thrown_by([] { cuda::check(CUDA_ERROR_INVALID_VALUE); }).reason() == ""s);
}

TEST_CASE("with no library, each of the seven gives the name of its error") {
  for (gpushim_library* library :
       {cuda::library(), nvrtc::library(), nvjitlink::library(), opencl::library(), hip::library(),
        hiprtc::library(), comgr::library()}) {
    absent(library);
  }
  float* memory = nullptr;
  CHECK(cuda::name(cuda::cuInit(0)) == "CUDA_ERROR_NO_DEVICE"s);
  CHECK(nvrtc::name(nvrtc::nvrtcDestroyProgram(nullptr)) == "NVRTC_ERROR_INTERNAL_ERROR"s);
  CHECK(nvjitlink::name(nvjitlink::nvJitLinkComplete(nullptr)) == "NVJITLINK_ERROR_INTERNAL"s);
  CHECK(opencl::name(opencl::clFinish(nullptr)) == "CL_INVALID_OPERATION"s);
  CHECK(hip::name(hip::hipMalloc(&memory, 1)) == "hipErrorNoDevice"s);
  CHECK(hiprtc::name(hiprtc::hiprtcDestroyProgram(nullptr)) == "HIPRTC_ERROR_INTERNAL_ERROR"s);
  CHECK(comgr::name(comgr::amd_comgr_create_data_set(nullptr)) == "AMD_COMGR_STATUS_ERROR"s);
}

TEST_CASE("with no library, a function that returns a handle gives NULL and sets errcode_ret") {
  absent(opencl::library());
  cl_int status = CL_SUCCESS;
  CHECK(opencl::clCreateBuffer(nullptr, 0, 1, nullptr, &status) == nullptr);
  CHECK(status == CL_INVALID_OPERATION);
  CHECK(opencl::clCreateBuffer(nullptr, 0, 1, nullptr, nullptr) == nullptr);
  CHECK_FALSE(opencl::Extensions(nullptr).clCreateProgramWithILKHR);
}

TEST_CASE("a call that keeps failing keeps one message, which stays valid") {
  gpushim_library* library = absent(cuda::library());
  cuda::cuInit(0);
  const char* first = gpushim_error(library);
  const std::string copy = first;
  cuda::cuCtxSynchronize();
  CHECK_THAT(gpushim_error(library), ContainsSubstring("cuCtxSynchronize"));
  cuda::cuInit(0);
  CHECK(static_cast<const void*>(gpushim_error(library)) == first);
  CHECK(first == copy);
}

}  // namespace gpushim::test
