// Every name of error.hpp, extension.hpp and override.hpp.
#include <gpushim/cuda.hpp>
#include <gpushim/error.hpp>
#include <gpushim/extension.hpp>
#include <gpushim/nvjitlink.hpp>
#include <gpushim/opencl.hpp>
#include <gpushim/override.hpp>

#include <stdexcept>
#include <type_traits>

#include "expect.h"

namespace {

namespace cu = gpushim::cuda;

static_assert(std::is_base_of_v<std::runtime_error, gpushim::Error>);
static_assert(!std::is_copy_constructible_v<gpushim::Override>);

void an_error_keeps_what_it_is_given() {
  const gpushim::Error error(7, "SEVEN", "file.cpp", 12, "a reason");
  EXPECT(error.code() == 7 && error.line() == 12);
  EXPECT_TEXT(error.name(), "SEVEN");
  EXPECT_TEXT(error.file(), "file.cpp");
  EXPECT_TEXT(error.reason(), "a reason");
  EXPECT_TEXT(error.what(), "file.cpp:12: SEVEN (7)\na reason");
}

void check_throws_the_librarys_code_from_the_callers_line() {
  gpushim_set_path(cu::library(), stand_in("vendor"));
  const int line = __LINE__ + 2;
  try {
    cu::check(cu::cuInit(1));
    EXPECT(false);
  } catch (const gpushim::Error& error) {
    EXPECT(error.code() == CUDA_ERROR_INVALID_VALUE && error.line() == line);
    EXPECT_TEXT(error.name(), "CUDA_ERROR_INVALID_VALUE");
    EXPECT_TEXT(error.file(), __FILE__);
    EXPECT_TEXT(error.reason(), "");
  }
}

void every_enumeration_has_names() {
  EXPECT_TEXT(cu::name(CU_MEMORYTYPE_DEVICE), "CU_MEMORYTYPE_DEVICE");
  EXPECT_TEXT(cu::name(static_cast<CUresult>(99)), "unknown CUresult");
  EXPECT_TEXT(gpushim::opencl::name(CL_INVALID_VALUE), "CL_INVALID_VALUE");
}

void a_handler_can_throw() {
  gpushim_set_path(cu::library(), stand_in("absent"));
  gpushim_set_failure_handler(
      cu::library(),
      [](gpushim_library*, const char* symbol, const char*, void*) {
        throw std::logic_error(symbol);
      },
      nullptr);
  try {
    cuInit(0);
    EXPECT(false);
  } catch (const std::logic_error& error) {
    EXPECT_TEXT(error.what(), "cuInit");
  }
}

void an_extension_calls_its_function_or_its_refusal() {
  using Extension = gpushim::Extension<int(int)>;
  const Extension::Pointer twice = [](int value) { return 2 * value; };
  const Extension::Pointer refuse = [](int) { return -1; };
  Extension extension{};
  EXPECT(!extension);
  extension = Extension(twice, refuse);
  EXPECT(static_cast<bool>(extension) && extension(4) == 8);
  extension = Extension(nullptr, refuse);
  EXPECT(!extension && extension(4) == -1);
}

void a_platform_fills_the_extensions() {
  gpushim_set_path(gpushim::opencl::library(), stand_in("vendor"));
  const gpushim::opencl::Extensions extensions(nullptr);
  EXPECT(extensions.clTerminateContextKHR(nullptr) == CL_SUCCESS);
  EXPECT(!extensions.clCreateProgramWithILKHR);
  cl_int status = CL_SUCCESS;
  EXPECT(extensions.clCreateProgramWithILKHR(nullptr, nullptr, 0, &status) == nullptr);
  EXPECT(status == CL_INVALID_OPERATION);
}

void overrides_nest_and_end_with_their_scope() {
  gpushim_set_path(cu::library(), stand_in("vendor"));
  CUdeviceptr memory = 0;
  {
    const gpushim::Override doubling(
        GPUSHIM_FUNCTION(cuda, cuMemAlloc),
        [](auto real, CUdeviceptr* out, size_t size) { return real(out, 2 * size); });
    EXPECT(cu::cuMemAlloc(&memory, 0x10) == CUDA_SUCCESS && memory == 0x1020);
    {
      const gpushim::Override failing(
          GPUSHIM_FUNCTION(cuda13, cuMemAlloc_v2),
          [](CUdeviceptr*, size_t) { return CUDA_ERROR_OUT_OF_MEMORY; });
      EXPECT(cuMemAlloc(&memory, 0x10) == CUDA_ERROR_OUT_OF_MEMORY);
    }
    EXPECT(cuMemAlloc(&memory, 0x20) == CUDA_SUCCESS && memory == 0x1040);
  }
  EXPECT(cuMemAlloc(&memory, 0x10) == CUDA_SUCCESS && memory == 0x1010);
}

nvJitLinkResult refuse_to_link(nvJitLinkHandle /*handle*/) { return NVJITLINK_ERROR_INVALID_INPUT; }

void the_c_form_works_in_cxx_and_follows_a_forwarder() {
  gpushim_set_path(gpushim::nvjitlink::library(), stand_in("vendor"));
  gpushim_override record{};
  GPUSHIM_OVERRIDE(&record, nvjitlink, nvJitLinkComplete, refuse_to_link);
  EXPECT(nvJitLinkComplete(nullptr) == NVJITLINK_ERROR_INVALID_INPUT);
  EXPECT(GPUSHIM_REAL(&record, nvJitLinkComplete)(nullptr) == NVJITLINK_SUCCESS);
  gpushim_restore(&record);
  EXPECT(nvJitLinkComplete(nullptr) == NVJITLINK_SUCCESS);
}

}  // namespace

int main() {
  SCENARIO(an_error_keeps_what_it_is_given);
  SCENARIO(check_throws_the_librarys_code_from_the_callers_line);
  SCENARIO(every_enumeration_has_names);
  SCENARIO(a_handler_can_throw);
  SCENARIO(an_extension_calls_its_function_or_its_refusal);
  SCENARIO(a_platform_fills_the_extensions);
  SCENARIO(overrides_nest_and_end_with_their_scope);
  SCENARIO(the_c_form_works_in_cxx_and_follows_a_forwarder);
  puts("done");
}
