/* Overrides from C. Prints what cuMemAlloc returns while two overrides are added and removed. */
#include <gpushim/cuda.h>
#include <gpushim/nvjitlink.h>
#include <gpushim/override.h>

#include <stdio.h>

static gpushim_override lower;
static gpushim_override upper;

static CUresult add_one(CUdeviceptr* memory, size_t size) {
  return GPUSHIM_REAL(&lower, cuMemAlloc)(memory, size) + 1;
}
static CUresult add_ten(CUdeviceptr* memory, size_t size) {
  return GPUSHIM_REAL(&upper, cuMemAlloc)(memory, size) + 10;
}
static nvJitLinkResult complete(nvJitLinkHandle handle) {
  return handle == NULL ? NVJITLINK_SUCCESS : NVJITLINK_ERROR_INTERNAL;
}
static void show(const char* overrides) { printf("%s: %d\n", overrides, cuMemAlloc(NULL, 0)); }

int main(void) {
  GPUSHIM_OVERRIDE(&lower, cuda, cuMemAlloc, add_one);
  show("add_one");
  GPUSHIM_OVERRIDE(&upper, cuda13, cuMemAlloc_v2, add_ten);
  show("add_one and add_ten");
  gpushim_restore(&lower);
  show("add_ten");
  gpushim_restore(&upper);
  gpushim_restore(&upper);
  show("none");
  GPUSHIM_OVERRIDE(&lower, nvjitlink, nvJitLinkComplete, complete);
  printf("nvJitLinkComplete: %d\n", nvJitLinkComplete(NULL));
  return 0;
}
