// Makes a call before main, one in it and one after it.
#include <gpushim/cuda.h>

namespace {

const struct Driver {
  Driver() noexcept { cuInit(0); }
  ~Driver() { cuCtxSynchronize(); }
} driver;

}  // namespace

int main() {
  int version = 0;
  return cuDriverGetVersion(&version);
}
