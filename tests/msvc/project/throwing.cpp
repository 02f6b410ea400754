// Prints where the exception of a failure handler is caught.
#include <gpushim/cuda.hpp>

#include <cstdio>

namespace {

struct Refused {
  const char* symbol;
};

void refuse(gpushim_library* /*library*/, const char* symbol, const char* /*reason*/,
            void* /*context*/) {
  throw Refused{symbol};
}

}  // namespace

int main() {
  gpushim_set_failure_handler(gpushim_lib_cuda(), refuse, nullptr);
  try {
    cuInit(0);
  } catch (const Refused& refused) {
    std::printf("around the C function: %s\n", refused.symbol);
  }
  try {
    gpushim::cuda::cuInit(0);
  } catch (const Refused& refused) {
    std::printf("around the wrapper: %s\n", refused.symbol);
  }
}
