/* Host code for AMD's header, in the common ground of C and C++. */
#include <hip/hiprtc.h>

const char* link_file(const char* file) {
  hiprtcLinkState state = NULL;
  hiprtcJIT_option option = HIPRTC_JIT_LOG_VERBOSE;
  void* value = NULL;
  hiprtcResult status = hiprtcLinkCreate(1, &option, &value, &state);
  if (status == HIPRTC_SUCCESS) {
    status = hiprtcLinkAddFile(state, HIPRTC_JIT_INPUT_LLVM_BITCODE, file, 0, NULL, NULL);
  }
  return hiprtcGetErrorString(status);
}
