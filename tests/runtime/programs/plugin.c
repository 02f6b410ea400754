/* A plugin with its own copy of gpushim. */
#include <gpushim/cuda.h>

int use_cuda(void) { return (int)cuInit(0); }
