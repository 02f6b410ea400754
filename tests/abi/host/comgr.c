/* Host code for AMD's header, in the common ground of C and C++. */
#include <amd_comgr/amd_comgr.h>

uint64_t logging_action(void) {
  amd_comgr_action_info_t info = {0};
  if (amd_comgr_create_action_info(&info) != AMD_COMGR_STATUS_SUCCESS) return 0;
  if (amd_comgr_action_info_set_logging(info, true) != AMD_COMGR_STATUS_SUCCESS) return 0;
  amd_comgr_action_info_set_language(info, AMD_COMGR_LANGUAGE_HIP);
  return info.handle + AMD_COMGR_INTERFACE_VERSION_MAJOR;
}
