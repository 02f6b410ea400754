// A user of a bundle of NVRTC that keeps only nvrtcCompileProgram, with each of its two macros.
#include "gpushim.h"

#include "expect.h"

// Each of these would clash with the bundle's header if it had the name.
namespace nvrtcGetPTX {}
#if defined(GPUSHIM_LOADER_ONLY)
namespace nvrtcResult {}
extern "C" int nvrtcCompileProgram(void* program, int count, const char* const* options);
#elif defined(GPUSHIM_NO_WRAPPERS)
namespace gpushim {
const int nvrtc = 0;
}
#endif

int main() {
  gpushim_set_path(gpushim_lib_nvrtc(), stand_in("vendor"));
#if defined(GPUSHIM_LOADER_ONLY) || defined(GPUSHIM_NO_WRAPPERS)
  EXPECT(nvrtcCompileProgram(nullptr, 0, nullptr) == 0);
#else
  EXPECT(gpushim::nvrtc::nvrtcCompileProgram(nullptr, 0, nullptr) == NVRTC_SUCCESS);
#endif
  puts("done");
}
