/* Uses the headers of several APIs, and with no argument calls none. The link adds the other APIs.
   With EMPTY, it uses none. C and C++. */
#ifdef EMPTY
int main(void) { return 0; }
#else
#include <gpushim/comgr.h>
#include <gpushim/cuda.h>
#include <gpushim/hip.h>
#include <gpushim/hiprtc.h>
#include <gpushim/nvjitlink.h>
#include <gpushim/nvml.h>
#include <gpushim/nvrtc.h>
#include <gpushim/opencl.h>

/* Its header cannot share a file with HIP's. */
#ifdef __cplusplus
extern "C"
#endif
    int
    cudaDeviceReset(void);

int main(int argc, char** argv) {
  if (argc < 2) return 0;
  return (int)cuInit(0) + (int)nvrtcVersion(NULL, NULL) + (int)nvJitLinkComplete(NULL) +
         clFinish(NULL) + (int)hipInit(0) + (int)hiprtcVersion(NULL, NULL) +
         (int)amd_comgr_get_isa_count(NULL) + cudaDeviceReset() + (int)nvmlInit() +
         *gpushim_error(gpushim_lib_cuda()) + **argv;
}
#endif
