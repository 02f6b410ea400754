// Links a libcuda directly, and calls it through the wrappers too.
#include <gpushim/cuda.hpp>

#include <cstdio>

int main() {
  namespace cu = gpushim::cuda;
  // The fake driver's cuCtxSynchronize says whether cuInit has been called.
  std::printf("the wrappers' driver is initialised: %d\n", cu::cuCtxSynchronize());
  std::printf("direct call: %d\n", ::cuInit(0));
  std::printf("the wrappers' driver is initialised: %d\n", cu::cuCtxSynchronize());
}
