// The same in C++, through a wrapper and through the shim.
#include <gpushim/cuda.hpp>

#include <cstdio>

int main() {
  const CUresult status = gpushim::cuda::cuInit(0);
  std::printf("%d %d\n", status,
              static_cast<int>(cuInit(0) == status && gpushim::cuda::available()));
}
