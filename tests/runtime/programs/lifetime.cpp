// Makes the first call of a different function at each point outside main.
#include <gpushim/cuda.h>

#include <cstdio>

namespace {

struct Outside {
  Outside() noexcept { std::printf("constructor: %d\n", cuInit(0)); }
  Outside(const Outside&) = delete;
  Outside& operator=(const Outside&) = delete;
  ~Outside() {
    std::printf("destructor: %d\n", cuStreamSynchronize(nullptr));
    std::printf("destructor, missing function: %d\n", cuMemFree(0));
    std::printf("destructor, message starts with: %.12s\n", gpushim_error(gpushim_lib_cuda()));
  }
};

const Outside outside;

}  // namespace

int main() {
  return std::atexit([] { std::printf("atexit: %d\n", cuCtxCreate_v2(nullptr, 0, 0)); });
}
