/* What most of the consumer projects build. */
#include <gpushim/cuda.h>

#include <stdio.h>

int main(void) {
  printf("cuInit: %d\n", cuInit(0));
  printf("loaded: %d\n", gpushim_load(gpushim_lib_cuda()));
  return 0;
}
