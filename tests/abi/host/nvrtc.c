/* Host code for NVIDIA's header, in the common ground of C and C++. */
#include <nvrtc.h>

const char* compile(const char* source) {
  nvrtcProgram program = NULL;
  const char* options[] = {"--fmad=false"};
  nvrtcResult status = nvrtcCreateProgram(&program, source, "a.cu", 0, NULL, NULL);
  if (status == NVRTC_SUCCESS) status = nvrtcCompileProgram(program, 1, options);
  return nvrtcGetErrorString(status);
}
