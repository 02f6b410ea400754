// A library that links the shared shim, and uses the C++ wrappers.
#include <gpushim/cuda.hpp>

extern "C" int linked() {
  try {
    gpushim::cuda::check(gpushim::cuda::cuInit(1));
  } catch (const gpushim::Error& error) {
    return error.code();
  }
  return 0;
}
