/* Host code for NVIDIA's header, in the common ground of C and C++. */
#include <nvJitLink.h>

nvJitLinkResult link_file(const char* file) {
  nvJitLinkHandle linker = NULL;
  const char* options[] = {"-arch=sm_80"};
  nvJitLinkResult status = nvJitLinkCreate(&linker, (uint32_t)1, options);
  if (status == NVJITLINK_SUCCESS) status = nvJitLinkAddFile(linker, NVJITLINK_INPUT_ANY, file);
  return status == NVJITLINK_SUCCESS ? nvJitLinkComplete(linker) : status;
}
