/* Written for NVIDIA's own headers, with no mention of gpushim. The WITHOUT_ macros leave out the
   headers that an SDK lacks. */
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
  printf("cuInit: %d\n", cuInit(0));
#endif
#ifndef WITHOUT_COMPILERS
  const char* option = "-arch=sm_80";
  nvJitLinkHandle linker = NULL;
  nvrtcProgram program = NULL;
  printf("nvrtcCreateProgram: %d\n",
         nvrtcCreateProgram(&program, "__global__ void empty() {}", "a.cu", 0, NULL, NULL));
  printf("nvrtcCompileProgram: %d\n", nvrtcCompileProgram(program, 1, &option));
  printf("nvJitLinkCreate: %d\n", nvJitLinkCreate(&linker, 1, &option));
  printf("nvJitLinkComplete: %d\n", nvJitLinkComplete(linker));
#endif
  return 0;
}
