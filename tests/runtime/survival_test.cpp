#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/fake.hpp"

namespace gpushim::test {
namespace {

Words with_driver(const Scratch& scratch, const Words& options = {}) {
  return {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1", options)};
}

Words hazard(const Words& arguments, const Words& environment) {
  return lines_of(target().succeed(Words{target().programs / "hazards"} + arguments, environment));
}

}  // namespace

TEST_CASE("64 threads make their first calls at once while the constructor is slow, many times",
          "[cross]") {
  const Scratch scratch;
  const Words named = with_driver(scratch, {"-DSLOW"});
  const Words searched{"LD_LIBRARY_PATH=" + scratch.path().string()};
  for (int round = 0; round < (target().is_native() ? 200 : 10); ++round)
    REQUIRE(hazard({"first_calls_at_once"}, round % 2 == 0 ? named : searched) == Words{"64"});
}

TEST_CASE("a thread's error text is its own, and is not torn or freed by another's failure",
          "[cross]") {
  const Scratch scratch;
  CHECK(hazard({"failures_at_once"}, with_driver(scratch)) == Words{"64"});
  CHECK(hazard({"failures_at_once"}, no_libraries()) == Words{"64"});
}

TEST_CASE("calls work from a static constructor, an atexit handler and a static destructor",
          "[cross]") {
  const Scratch scratch;
  CHECK(lines_of(target().succeed({target().programs / "lifetime"}, with_driver(scratch))) ==
        Words{"constructor 1000", "atexit 1002", "destructor 1010 801 cuMemFree_v2"});
  CHECK(lines_of(target().succeed({target().programs / "lifetime"}, no_libraries())) ==
        Words{"constructor 100", "atexit 100", "destructor 100 100 cuMemFree_v2"});
}

TEST_CASE("a constructor that calls its own API reaches itself, in a program linked with -rdynamic",
          "[cross]") {
  const Scratch scratch;
  CHECK(hazard({"call_from_constructor"}, with_driver(scratch, {"-DCALLS_ITSELF"})) ==
        Words{"itself 1002", "outside 1000 1010"});
}

TEST_CASE("a constructor can call back into the program, which calls the shim", "[cross]") {
  const Scratch scratch;
  const Words named = with_driver(scratch, {"-DCALLS_BACK"});
  for (const Words& way : {named, Words{"LD_LIBRARY_PATH=" + scratch.path().string()}}) {
    CHECK(hazard({"call_from_constructor"}, way) == Words{"inside 1010", "outside 1000 1010"});
    CHECK(hazard({"call_beside_constructor"}, way) == Words{"1000"});
  }
}

TEST_CASE("a call from the constructor of a candidate that is then rejected reaches the good one",
          "[cross]") {
  const Scratch scratch;
  fake_library(scratch / "bad/libcuda.so.1", {"-DCALLS_BACK", "-DSTUB", "-DID=2000"});
  fake_library(scratch / "good/libcuda.so.1");
  CHECK(hazard({"call_from_constructor"},
               {"LD_LIBRARY_PATH=" + scratch / "bad" + ":" + scratch / "good"}) ==
        Words{"inside 1010", "outside 1000 1010"});
}

TEST_CASE("two plugins each embed gpushim, and one is unloaded", "[cross]") {
  const Scratch scratch;
  const std::string first = target().programs / "libplugin.so";
  fs::copy_file(target().library(first), target().library(scratch / "second.so"));
  // A plugin cannot free its records on the way out: nothing of ours runs then.
  CHECK(hazard({"unload_a_plugin", first, scratch / "second.so"},
               with_driver(scratch) + Words{"ASAN_OPTIONS=detect_leaks=0"}) ==
        Words{"1000", "1000", "unloaded 1", "1000", "1000"});
}

TEST_CASE("the wrappers share the copy of a library that is linked directly", "[cross]") {
  CHECK(
      lines_of(target().succeed({target().programs / "beside"},
                                {"LD_LIBRARY_PATH=" + (target().programs / "linked").string()})) ==
      Words{"0", "1000", "1"});
}

TEST_CASE("a child forked after a load can initialise the driver", "[aarch64]") {
  const Scratch scratch;
  CHECK(hazard({"fork_after_load"}, with_driver(scratch)) ==
        Words{"loaded 1", "cuInit 1000", "child ended with 0"});
}

TEST_CASE("a child forked while another thread loads is refused with the reason, and does not hang",
          "[aarch64]") {
  const Scratch scratch;
  const Words lines = hazard({"fork_while_loading"}, with_driver(scratch, {"-DCALLS_BACK"}));
  REQUIRE(lines.size() == 3);
  CHECK_THAT(lines[0], Catch::Matchers::StartsWith("100 " + cause(GPUSHIM_FORKED)) &&
                           Catch::Matchers::ContainsSubstring("forked while another thread"));
  CHECK(lines[1] == "child ended with 0");
  CHECK(lines[2] == "parent 1000");
}

TEST_CASE("a first call leaves errno as the vendor's function left it", "[cross]") {
  const Scratch scratch;
  CHECK(hazard({"errno_after_first_calls"}, with_driver(scratch)) == Words{"1 1 1"});
}

TEST_CASE("an exception from a callback passes through the shim, on the first call and the second",
          "[cross]") {
  const Scratch scratch;
  CHECK(hazard({"exception_from_callback"}, with_driver(scratch)) == Words{"thrown", "thrown"});
  CHECK(hazard({"exception_from_handler"}, no_libraries()) == Words{"cuMemFree_v2"});
}

}  // namespace gpushim::test
