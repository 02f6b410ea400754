#include <gpushim/cuda.hpp>
#include <gpushim/hip.hpp>
#include <gpushim/opencl.hpp>
#include <gpushim/override.hpp>

#include <dlfcn.h>
#include <catch2/catch_test_macros.hpp>
#include <memory>
#include <thread>

#include "support/answers.hpp"
#include "support/fake.hpp"

namespace gpushim::test {

using namespace answers;

namespace {

// An override that adds to cuInit's result. All of these share one lambda type, which must not make
// them share their state.
std::unique_ptr<Override> adding(int amount) {
  return std::make_unique<Override>(
      GPUSHIM_FUNCTION(cuda, cuInit), [amount](auto real, unsigned flags) {
        return static_cast<CUresult>(static_cast<int>(real(flags)) + amount);
      });
}

int initialise() { return static_cast<int>(cuInit(0)); }

}  // namespace

TEST_CASE(
    "an override works with no library, through the shim and the wrapper, until its scope ends") {
  gpushim_set_path(hip::library(), "/nowhere");
  float* memory = nullptr;
  float storage = 0;
  {
    const Override allocate(GPUSHIM_FUNCTION(hip, hipMalloc), [&](void** place, size_t /*size*/) {
      *place = &storage;
      return hipSuccess;
    });
    CHECK(hip::hipMalloc(&memory, 4) == hipSuccess);
    CHECK(memory == &storage);
    CHECK(hipMalloc(&memory, 4) == hipSuccess);
    CHECK(hipFree(memory) == hipErrorNoDevice);
  }
  CHECK(hipMalloc(&memory, 4) == hipErrorNoDevice);
}

TEST_CASE("overrides nest, outlast the real function's first call, and restore in any order") {
  constexpr int real_result = 200;
  const Scratch scratch;
  auto first = adding(1);
  REQUIRE(gpushim_set_path(
              cuda::library(),
              fake_library(scratch / "libcuda.so.1", {with_id(real_result)}).c_str()) == 1);
  CHECK(initialise() == real_result + 1);
  CHECK(initialise() == real_result + 1);
  auto second = adding(10);
  auto third = adding(100);
  CHECK(initialise() == real_result + 1 + 10 + 100);
  second.reset();
  CHECK(initialise() == real_result + 1 + 100);
  third.reset();
  first.reset();
  CHECK(initialise() == real_result);
  // With nothing left in front of it, a call is one jump to the library again.
  Dl_info owner{};
  dladdr(reinterpret_cast<void*>(gpushim_detail::gpushim_cuda13_slot_cuInit), &owner);
  CHECK(owner.dli_fname == scratch / "libcuda.so.1");
}

TEST_CASE("threads can override different functions at once, and call an overridden one") {
  gpushim_set_path(opencl::library(), "/nowhere");
  constexpr int rounds = 1000;
  static constexpr int shared_result = 7;
  std::atomic<int> right{0};
  const Override shared(GPUSHIM_FUNCTION(opencl, clReleaseEvent),
                        [](auto...) { return shared_result; });
  const auto repeat = [&](auto function, auto call) {
    for (int round = 0; round < rounds; ++round) {
      const Override own(function, [round](cl_command_queue) { return round; });
      if (call(nullptr) == round && clReleaseEvent(nullptr) == shared_result) ++right;
    }
  };
  std::thread other([&] { repeat(GPUSHIM_FUNCTION(opencl, clFlush), clFlush); });
  repeat(GPUSHIM_FUNCTION(opencl, clFinish), clFinish);
  other.join();
  CHECK(right == 2 * rounds);
}

}  // namespace gpushim::test
