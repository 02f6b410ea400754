/* steps API STEP...: takes each step with the API's library, and prints one line for each. */
#include <gpushim/cuda.h>
#include <gpushim/nvjitlink.h>
#include <gpushim/nvrtc.h>

#include <stdio.h>
#include <string.h>

static gpushim_library* library_of(const char* api) {
  if (strcmp(api, "nvrtc") == 0) return gpushim_lib_nvrtc();
  if (strcmp(api, "nvjitlink") == 0) return gpushim_lib_nvjitlink();
  return gpushim_lib_cuda();
}

static int call(const char* function) {
  CUcontext context = NULL;
  const char* name = NULL;
  if (strcmp(function, "cuInit") == 0) return (int)cuInit(0);
  if (strcmp(function, "cuCtxCreate") == 0) return (int)cuCtxCreate(&context, NULL, 0, 0);
  if (strcmp(function, "cuCtxCreate_v2") == 0) return (int)cuCtxCreate_v2(&context, 0, 0);
  if (strcmp(function, "cuGetErrorName") == 0) return (int)cuGetErrorName(CUDA_SUCCESS, &name);
  if (strcmp(function, "nvrtcCompileProgram") == 0) return (int)nvrtcCompileProgram(NULL, 0, NULL);
  if (strcmp(function, "nvJitLinkComplete") == 0) return (int)nvJitLinkComplete(NULL);
  abort();
}

static void take(gpushim_library* library, const char* step, const char* value) {
  if (strcmp(step, "load") == 0) {
    printf("%d\n", gpushim_load(library));
  } else if (strcmp(step, "path") == 0) {
    puts(gpushim_path(library) != NULL ? gpushim_path(library) : "none");
  } else if (strcmp(step, "error") == 0) {
    puts(gpushim_error(library));
  } else if (strcmp(step, "status") == 0) {
    printf("%d\n", (int)gpushim_status(library));
  } else if (strcmp(step, "set_path") == 0) {
    printf("%d\n", gpushim_set_path(library, value));
  } else if (strcmp(step, "has") == 0) {
    printf("%d\n", gpushim_has(library, value));
  } else {
    printf("%d\n", call(step));
  }
}

int main(int argc, char** argv) {
  for (int index = 2; index < argc; ++index) {
    char* value = strchr(argv[index], '=');
    if (value != NULL) *value++ = '\0';
    take(library_of(argv[1]), argv[index], value);
  }
  return 0;
}
