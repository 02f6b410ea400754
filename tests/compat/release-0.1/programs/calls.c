/* One call to a binding of gpushim's and one to the user's own, for calls_main.c. */
#include <gpushim/kit.h>
#include <gpushim/nvrtc12.h>

int make_calls(void) {
  int major = 0;
  int minor = 0;
  return nvrtcVersion(&major, &minor) == NVRTC_SUCCESS && kit_open() == 1;
}
