/* Compiles a kernel through a bundle of the cuda and nvrtc bindings. */
#include "gpushim.h"

#include <stdio.h>

int main(void) {
  nvrtcProgram program = NULL;
  nvrtcCreateProgram(&program, "__global__ void empty() {}", "a.cu", 0, NULL, NULL);
  printf("cuInit: %d\n", cuInit(0));
  printf("nvrtcCompileProgram: %d\n", nvrtcCompileProgram(program, 0, NULL));
  return 0;
}
