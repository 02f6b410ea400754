// Links a libcuda directly, and calls it through the wrappers too.
#include <gpushim/cuda.hpp>

#include <cstdio>

int main() {
  namespace cu = gpushim::cuda;
  std::printf("%d\n", cu::cuCtxSynchronize());
  std::printf("%d\n", ::cuInit(0));
  std::printf("%d\n", cu::cuCtxSynchronize());  // The fake says whether cuInit has been called.
}
