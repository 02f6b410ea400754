/* steps API STEP...: takes each step with the API's library, and prints one line for each.
   A step is a loader function without its gpushim_ prefix, or a function of the API, and may have
   an argument, as in set_path=/opt/lib. The program is built with the default bindings, and again
   as older_steps with the bindings of the older majors. */
#include <amd_comgr/amd_comgr.h>
#include <cuda.h>
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <nvJitLink.h>
#include <nvrtc.h>

/* For the older symbols, which cuda.h does not declare. */
#if CUDA_VERSION < 13000
#include <gpushim/cuda12.h>
#else
#include <gpushim/cuda13.h>
#endif

#include <stdio.h>
#include <string.h>

#include "system.h"

#if CUDA_VERSION < 13000
#define LIBRARY(api, older, newer) gpushim_lib_##api##older()
#else
#define LIBRARY(api, older, newer) gpushim_lib_##api##newer()
#endif

static int is(const char* text, const char* word) { return strcmp(text, word) == 0; }

static gpushim_library* library_of(const char* api) {
  if (is(api, "nvrtc")) return LIBRARY(nvrtc, 12, 13);
  if (is(api, "hiprtc")) return LIBRARY(hiprtc, 6, 7);
  if (is(api, "comgr")) return LIBRARY(comgr, 2, 3);
  if (is(api, "nvjitlink")) return LIBRARY(nvjitlink, 12, 13);
  return is(api, "hip") ? LIBRARY(hip, 6, 7) : LIBRARY(cuda, 12, 13);
}

static int call(const char* function) {
  CUcontext context = NULL;
  const char* name = NULL;
  size_t size = 0;
  int number = 0;
  if (is(function, "cuInit")) return (int)cuInit(0);
  if (is(function, "cuCtxSynchronize")) return (int)cuCtxSynchronize();
  /* The fake driver answers this question through cuCtxSynchronize. */
  if (is(function, "is_driver_initialised")) return (int)cuCtxSynchronize();
  if (is(function, "cuCtxCreate_v4")) return (int)cuCtxCreate_v4(&context, NULL, 0, 0);
  if (is(function, "cuCtxCreate_v2")) return (int)cuCtxCreate_v2(&context, 0, 0);
  if (is(function, "cuCtxGetDevice")) return (int)cuCtxGetDevice(&number);
  if (is(function, "cuMemBatchDecompressAsync"))
    return (int)cuMemBatchDecompressAsync(NULL, 0, 0, &size, NULL);
  if (is(function, "cuGetErrorName")) return (int)cuGetErrorName(CUDA_SUCCESS, &name);
  if (is(function, "nvrtcCompileProgram")) return (int)nvrtcCompileProgram(NULL, 0, NULL);
  if (is(function, "nvrtcGetPCHHeapSize")) return (int)nvrtcGetPCHHeapSize(&size);
  if (is(function, "nvJitLinkComplete")) return (int)nvJitLinkComplete(NULL);
  if (is(function, "hipInit")) return (int)hipInit(0);
  if (is(function, "hipRuntimeGetVersion")) return (int)hipRuntimeGetVersion(&number);
  if (is(function, "hipDrvGraphAddMemsetNode"))
    return (int)hipDrvGraphAddMemsetNode(NULL, NULL, NULL, 0, NULL, NULL);
  abort();
}

static void* resolve(const char* symbol, void* handle) { return dlsym(handle, symbol); }

/* Prints what it hears, and sets the path that it was given, if any. */
static void on_failure(gpushim_library* library, const char* symbol, const char* reason,
                       void* path) {
  printf("handler heard of %s%s\n", symbol,
         reason == gpushim_error(library) ? "" : ", with a reason that is not gpushim_error's");
  if (*(const char*)path != '\0') gpushim_set_path(library, path);
}

static int hand_over(gpushim_library* library, void* handle) {
  const int accepted = gpushim_use_handle(library, handle);
  if (handle != NULL) dlclose(handle);
  return accepted;
}

/* The argument is FROM:TO. */
static int move_file(char* paths) {
  char* colon = strrchr(paths, ':');
  *colon = '\0';
  return rename(paths, colon + 1) == 0;
}

static int number_for(gpushim_library* library, const char* step, const char* value) {
  if (is(step, "load")) return gpushim_load(library);
  if (is(step, "status")) return (int)gpushim_status(library);
  if (is(step, "has")) return gpushim_has(library, value);
  if (is(step, "set_path")) return gpushim_set_path(library, value);
  if (is(step, "add_folder")) return gpushim_add_folder(library, value);
  if (is(step, "allow_major")) return gpushim_allow_major(library, (int)strtol(value, NULL, 10));
  if (is(step, "use_handle")) return hand_over(library, dlopen(value, RTLD_NOW));
  if (is(step, "set_resolver"))
    return gpushim_set_resolver(library, resolve, dlopen(value, RTLD_NOW));
  if (is(step, "is_set_uid")) return is_set_uid();
  if (is(step, "handle_failures"))
    return gpushim_set_failure_handler(library, on_failure, (void*)value);
  if (is(step, "stop_handling_failures")) return gpushim_set_failure_handler(library, NULL, NULL);
  if (is(step, "install")) return move_file((char*)value);
  if (is(step, "chdir")) return chdir(value) == 0;
  if (is(step, "dlopen")) return dlopen(value, RTLD_NOW) != NULL;
  if (is(step, "is_open")) return dlopen(value, RTLD_NOW | RTLD_NOLOAD) != NULL;
  return call(step);
}

static int take_steps(int argc, char** argv) {
  for (int index = 2; index < argc; ++index) {
    gpushim_library* library = library_of(argv[1]);
    const char* step = argv[index];
    char* equals = strchr(step, '=');
    if (equals != NULL) *equals = '\0';
    if (is(step, "path")) {
      puts(gpushim_path(library) != NULL ? gpushim_path(library) : "none");
    } else if (is(step, "error")) {
      puts(gpushim_error(library));
    } else if (is(step, "version")) {
      printf("%d.%d\n", gpushim_version(library).major, gpushim_version(library).minor);
    } else {
      printf("%d\n", number_for(library, step, equals != NULL ? equals + 1 : ""));
    }
  }
  return 0;
}

#ifdef _WIN32
int wmain(int argc, wchar_t** wide) {
  enum { most_arguments = 32, longest_argument = 4096 };
  static char texts[most_arguments][longest_argument];
  char* argv[most_arguments];
  for (int index = 0; index < argc; ++index) {
    argv[index] = texts[index];
    WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, texts[index], longest_argument, NULL, NULL);
  }
  return take_steps(argc, argv);
}
#else
int main(int argc, char** argv) { return take_steps(argc, argv); }
#endif
