// Makes a first call of its own at each point outside main.
#include <gpushim/cuda.h>

#include <cstdio>

namespace {

struct Outside {
  Outside() noexcept { std::printf("constructor %d\n", cuInit(0)); }
  Outside(const Outside&) = delete;
  Outside& operator=(const Outside&) = delete;
  ~Outside() {
    const CUresult waited = cuStreamSynchronize(nullptr);
    const CUresult status = cuMemFree(0);
    std::printf("destructor %d %d %.12s\n", waited, status, gpushim_error(gpushim_lib_cuda()));
  }
};

const Outside outside;

}  // namespace

int main() {
  return std::atexit([] { std::printf("atexit %d\n", cuCtxCreate_v2(nullptr, 0, 0)); });
}
