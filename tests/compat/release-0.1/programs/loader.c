/* Every name of loader.h and override.h, and OpenCL's table of extensions. */
#include <dlfcn.h>
#include <gpushim/cuda.h>
#include <gpushim/hip.h>
#include <gpushim/loader.h>
#include <gpushim/nvrtc.h>
#include <gpushim/opencl.h>
#include <gpushim/override.h>
#include <setjmp.h>

#include "expect.h"

static void causes_keep_their_numbers(void) {
  EXPECT(GPUSHIM_OK == 0);
  EXPECT(GPUSHIM_NOT_TRIED == 1);
  EXPECT(GPUSHIM_NOT_INSTALLED == 2);
  EXPECT(GPUSHIM_DEPENDENCY_MISSING == 3);
  EXPECT(GPUSHIM_WRONG_ARCHITECTURE == 4);
  EXPECT(GPUSHIM_NOT_A_LIBRARY == 5);
  EXPECT(GPUSHIM_STUB == 6);
  EXPECT(GPUSHIM_WRONG_MAJOR == 7);
  EXPECT(GPUSHIM_DISABLED == 8);
  EXPECT(GPUSHIM_FUNCTION_MISSING == 9);
  EXPECT(GPUSHIM_FUNCTION_REFUSED == 10);
  EXPECT(GPUSHIM_FORKED == 11);
  EXPECT(GPUSHIM_OUT_OF_MEMORY == 12);
}

static void nothing_is_known_before_the_first_call(void) {
  struct gpushim_library* cuda = gpushim_lib_cuda();
  const enum gpushim_cause cause = gpushim_status(cuda);
  const struct gpushim_version_number version = gpushim_version(cuda);
  EXPECT(cause == GPUSHIM_NOT_TRIED);
  EXPECT(version.major == 0 && version.minor == 0);
  EXPECT(gpushim_path(cuda) == NULL);
  EXPECT_TEXT(gpushim_error(cuda), "");
}

static void a_path_names_the_library(void) {
  gpushim_library* cuda = gpushim_lib_cuda();
  EXPECT(gpushim_set_path(cuda, stand_in("vendor")));
  EXPECT(gpushim_load(cuda));
  EXPECT(gpushim_status(cuda) == GPUSHIM_OK);
  EXPECT_TEXT(gpushim_path(cuda), stand_in("vendor/libcuda.so.1"));
  const gpushim_version_number version = gpushim_version(cuda);
  EXPECT(version.major == 12 && version.minor == 4);

  EXPECT(GPUSHIM_HAS(cuda, cuMemAlloc));
  EXPECT(gpushim_has(cuda, "cuMemAlloc_v2"));
  EXPECT(!gpushim_has(cuda, "cuMemAlloc"));
  EXPECT(cuCtxSynchronize() == CUDA_ERROR_NOT_SUPPORTED);
  EXPECT(gpushim_status(cuda) == GPUSHIM_FUNCTION_MISSING);
  EXPECT_PART(gpushim_error(cuda), "cuCtxSynchronize is missing from");

  EXPECT(!gpushim_set_path(cuda, NULL));
  EXPECT(!gpushim_add_folder(cuda, stand_in("stub")));
  EXPECT(!gpushim_allow_major(cuda, 99));
}

static gpushim_cause cause_of_refusing(gpushim_library* library, const char* path) {
  EXPECT(gpushim_set_path(library, stand_in(path)));
  EXPECT(!gpushim_load(library));
  EXPECT_PART(gpushim_error(library), path);
  return gpushim_status(library);
}

static void each_refusal_has_its_cause(void) {
  gpushim_library* cuda = gpushim_lib_cuda();
  EXPECT(cause_of_refusing(cuda, "absent") == GPUSHIM_NOT_INSTALLED);
  EXPECT(cause_of_refusing(cuda, "needy") == GPUSHIM_DEPENDENCY_MISSING);
  EXPECT(cause_of_refusing(cuda, "own/libtally.so.1") == GPUSHIM_NOT_A_LIBRARY);
  EXPECT(cause_of_refusing(cuda, "stub") == GPUSHIM_STUB);
  int count = 7;
  EXPECT(cuDeviceGetCount(&count) == CUDA_ERROR_NO_DEVICE && count == 0);
}

static void a_newer_major_is_taken_on_request(void) {
  gpushim_library* nvrtc = gpushim_lib_nvrtc();
  EXPECT(cause_of_refusing(nvrtc, "newer/libnvrtc.so.99") == GPUSHIM_WRONG_MAJOR);
  EXPECT(gpushim_allow_major(nvrtc, 99));
  EXPECT(nvrtcCompileProgram(NULL, 0, NULL) == NVRTC_SUCCESS);
}

static void a_call_whose_abi_differs_is_refused(void) {
  gpushim_library* hip = gpushim_lib_hip();
  gpushim_set_path(hip, stand_in("vendor/libamdhip64.so.6"));
  EXPECT(hipInit(0) == hipSuccess);
  EXPECT(hipDrvGraphAddMemsetNode(NULL, NULL, NULL, 0, NULL, NULL) == hipErrorNotSupported);
  EXPECT(gpushim_status(hip) == GPUSHIM_FUNCTION_REFUSED);
}

static void an_added_folder_comes_before_the_systems(void) {
  EXPECT(gpushim_add_folder(gpushim_lib_nvrtc(), stand_in("vendor")));
  EXPECT(gpushim_load(gpushim_lib_nvrtc()));
  EXPECT_TEXT(gpushim_path(gpushim_lib_nvrtc()), stand_in("vendor/libnvrtc.so.13"));
}

static void a_handle_may_be_closed_after_it_is_given(void) {
  void* handle = dlopen(stand_in("vendor/libcuda.so.1"), RTLD_NOW);
  EXPECT(gpushim_use_handle(gpushim_lib_cuda(), handle));
  EXPECT(dlclose(handle) == 0);
  EXPECT(cuInit(0) == CUDA_SUCCESS);
}

static void* look_up(const char* symbol, void* context) { return dlsym(context, symbol); }

static void a_resolver_gives_the_symbols(void) {
  const gpushim_resolver resolver = look_up;
  void* handle = dlopen(stand_in("newer/libnvrtc.so.99"), RTLD_NOW);
  EXPECT(gpushim_set_resolver(gpushim_lib_cuda(), resolver, handle));
  EXPECT(cuInit(0) == CUDA_SUCCESS);
  EXPECT(cuInit(1) == CUDA_ERROR_INVALID_VALUE);
}

static void mend(gpushim_library* library, const char* symbol, const char* reason, void* context) {
  EXPECT_TEXT(symbol, "cuInit");
  EXPECT_PART(reason, "cuda: no usable library");
  ++*(int*)context;
  gpushim_set_path(library, stand_in("vendor"));
}

static void a_handler_can_mend_the_call(void) {
  const gpushim_failure_handler handler = mend;
  int calls = 0;
  gpushim_set_path(gpushim_lib_cuda(), stand_in("absent"));
  EXPECT(gpushim_set_failure_handler(gpushim_lib_cuda(), handler, &calls));
  EXPECT(cuInit(0) == CUDA_SUCCESS && calls == 1);
  EXPECT(gpushim_set_failure_handler(gpushim_lib_cuda(), NULL, NULL));
  EXPECT(cuCtxSynchronize() == CUDA_ERROR_NOT_SUPPORTED && calls == 1);
}

static jmp_buf before_the_call;

static void leave(gpushim_library* library, const char* symbol, const char* reason, void* context) {
  (void)library, (void)symbol, (void)reason, (void)context;
  longjmp(before_the_call, 1);
}

static void a_handler_can_leave_the_call(void) {
  gpushim_set_path(gpushim_lib_cuda(), stand_in("absent"));
  gpushim_set_failure_handler(gpushim_lib_cuda(), leave, NULL);
  if (setjmp(before_the_call) != 0) return;
  cuInit(0);
  EXPECT(!"the call returns");
}

static gpushim_override doubling;

static CUresult allocate_twice_as_much(CUdeviceptr* memory, size_t size) {
  return GPUSHIM_REAL(&doubling, cuMemAlloc)(memory, 2 * size);
}

static void an_override_holds_until_it_is_restored(void) {
  struct gpushim_override* record = &doubling;
  CUdeviceptr memory = 0;
  gpushim_set_path(gpushim_lib_cuda(), stand_in("vendor"));
  GPUSHIM_OVERRIDE(record, cuda, cuMemAlloc, allocate_twice_as_much);
  EXPECT(cuMemAlloc(&memory, 0x10) == CUDA_SUCCESS && memory == 0x1020);
  gpushim_restore(record);
  gpushim_restore(record);
  EXPECT(cuMemAlloc(&memory, 0x10) == CUDA_SUCCESS && memory == 0x1010);
}

static void a_platform_fills_the_table_of_extensions(void) {
  gpushim_opencl_extensions extensions;
  gpushim_opencl3_extensions numbered;
  gpushim_set_path(gpushim_lib_opencl(), stand_in("vendor"));
  gpushim_opencl_load_extensions(NULL, &extensions);
  gpushim_opencl3_load_extensions(NULL, &numbered);
  EXPECT(extensions.clTerminateContextKHR(NULL) == CL_SUCCESS);
  EXPECT(numbered.clTerminateContextKHR == extensions.clTerminateContextKHR);
  EXPECT(extensions.clCreateProgramWithILKHR == NULL);
}

int main(void) {
  SCENARIO(causes_keep_their_numbers);
  SCENARIO(nothing_is_known_before_the_first_call);
  SCENARIO(a_path_names_the_library);
  SCENARIO(each_refusal_has_its_cause);
  SCENARIO(a_newer_major_is_taken_on_request);
  SCENARIO(a_call_whose_abi_differs_is_refused);
  SCENARIO(an_added_folder_comes_before_the_systems);
  SCENARIO(a_handle_may_be_closed_after_it_is_given);
  SCENARIO(a_resolver_gives_the_symbols);
  SCENARIO(a_handler_can_mend_the_call);
  SCENARIO(a_handler_can_leave_the_call);
  SCENARIO(an_override_holds_until_it_is_restored);
  SCENARIO(a_platform_fills_the_table_of_extensions);
  puts("done");
  return 0;
}
