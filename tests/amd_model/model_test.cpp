// What AMD's real runtime makes of our launches, as the GPU model sees it.
#include "amd_model/model.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

ModelResult succeed_on_model(const Words& command) {
  ModelResult result = run_on_model(command);
  INFO(result.out << result.err);
  REQUIRE(result.status == 0);
  return result;
}

}  // namespace

TEST_CASE("the HIP launch test passes on AMD's runtime") {
  const ModelResult result =
      succeed_on_model({config::programs / "rocm_tests", "HIP launches what hipRTC compiled"});
  CHECK_THAT(result.out, ContainsSubstring("All tests passed"));
  REQUIRE(result.dispatches.size() == 2);
  CHECK_THAT(result.dispatches[0], StartsWith("saxpy items=512x1x1 group=64x1x1 local=0 01000000"));
  CHECK_THAT(result.dispatches[1], StartsWith("saxpy items=512x1x1 group=64x1x1 local=0 02000000"));
}

TEST_CASE("each way to launch gives the GPU the grid, the local memory and the argument bytes") {
  const std::string arguments = " 11 2827262524232221 3231 0000000000000000";
  const ModelResult result = succeed_on_model({config::programs / "launches", "each-way"});
  CHECK(result.dispatches == Words{"mixed items=10x18x28 group=5x6x7 local=1400" + arguments,
                                   "mixed items=8x1x1 group=8x1x1 local=400" + arguments,
                                   "mixed items=128x1x1 group=64x1x1 local=400" + arguments});
}

TEST_CASE("a compute launch past AMD's 32 bits of items reaches the GPU whole, in pieces") {
  const std::string start = "gc_kernel_nothing items=";
  std::uint64_t items = 0;
  for (const std::string& dispatch :
       succeed_on_model({config::programs / "launches", "folded"}).dispatches) {
    REQUIRE_THAT(dispatch, StartsWith(start) && ContainsSubstring("x1x1 group=64x1x1 "));
    items += std::stoull(dispatch.substr(start.size()));
  }
  CHECK(items == 1ULL << 34U);
}

TEST_CASE("the GPU model stops a kernel that is given the host's memory") {
  const ModelResult result = run_on_model({config::programs / "launches", "host-pointer"});
  CHECK(result.status == 128 + SIGABRT);
  CHECK_THAT(result.err, ContainsSubstring("mixed is given memory that is not mapped"));
}

TEST_CASE("smoke launches on AMD's runtime, though the device has no name") {
  const ModelResult result = succeed_on_model({config::programs / "gpushim", "smoke", "hip"});
  CHECK(words_of(result.out).at(1) == "passed");
  REQUIRE(result.dispatches.size() == 1);
  CHECK_THAT(result.dispatches[0], StartsWith("add "));
}

}  // namespace gpushim::test
