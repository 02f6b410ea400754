// The same as calls.c through the C++ wrappers.
#include <gpushim/kit.hpp>
#include <gpushim/nvrtc12.hpp>

extern "C" int make_calls() {
  int major = 0;
  int minor = 0;
  return static_cast<int>(gpushim::nvrtc12::nvrtcVersion(&major, &minor) == NVRTC_SUCCESS &&
                          gpushim::kit::kit_open() == 1);
}
