// The same in C++, through a wrapper and through the shim.
#include <gpushim/cuda.hpp>

#include <cstdio>

int main() {
  const CUresult status = gpushim::cuda::cuInit(0);
  std::printf("cuInit: %d\n", status);
  std::printf("loaded: %d\n", static_cast<int>(cuInit(0) == status && gpushim::cuda::available()));
}
