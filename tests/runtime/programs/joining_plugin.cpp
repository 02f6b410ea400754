// A plugin whose constructor and destructor each wait for a thread that calls a function for the
// first time. The dynamic linker holds its lock while they run.
#include <gpushim/cuda.h>

#include <cstdio>
#include <thread>

namespace {

struct Joiner {
  Joiner() noexcept {
    cuInit(0);
    std::thread([] {
      std::printf("%d\n", cuStreamSynchronize(nullptr));
      std::printf("%d\n", cuCtxGetDevice(nullptr));
      std::printf("%d\n", GPUSHIM_HAS(gpushim_lib_cuda(), cuInit));
      gpushim_error(gpushim_lib_cuda());
    }).join();
  }
  Joiner(const Joiner&) = delete;
  Joiner& operator=(const Joiner&) = delete;
  ~Joiner() {
    std::thread([] { std::printf("%d\n", cuCtxCreate_v2(nullptr, 0, 0)); }).join();
  }
} const joiner;

}  // namespace
