/* Written for NVIDIA's own headers, with no word of gpushim. Macros say which the SDK lacks. */
#include <stdio.h>

#ifndef WITHOUT_CUDA
#include <cuda.h>
#endif
#ifndef WITHOUT_COMPILERS
#include <nvJitLink.h>
#include <nvrtc.h>
#endif

int main(void) {
#ifndef WITHOUT_CUDA
  printf("%d\n", cuInit(0));
#endif
#ifndef WITHOUT_COMPILERS
  const char* option = "-arch=sm_80";
  nvJitLinkHandle linker = NULL;
  nvrtcProgram program = NULL;
  printf("%d", nvrtcCreateProgram(&program, "__global__ void empty() {}", "a.cu", 0, NULL, NULL));
  printf(" %d", nvrtcCompileProgram(program, 1, &option));
  printf(" %d", nvJitLinkCreate(&linker, 1, &option));
  printf(" %d\n", nvJitLinkComplete(linker));
#endif
  return 0;
}
