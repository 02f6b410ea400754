#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"

namespace gpushim::test {

using namespace answers;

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
    REQUIRE(hazard({"first_calls_at_once"}, round % 2 == 0 ? named : searched) ==
            Words{"64 of 64 threads reached the library"});
}

TEST_CASE("a thread's error text is its own, and is not torn or freed by another's failure",
          "[cross]") {
  const Scratch scratch;
  CHECK(hazard({"failures_at_once"}, with_driver(scratch)) ==
        Words{"64 of 64 threads kept their own message"});
  CHECK(hazard({"failures_at_once"}, no_libraries()) ==
        Words{"64 of 64 threads kept their own message"});
}

TEST_CASE("calls work from a static constructor, an atexit handler and a static destructor",
          "[cross]") {
  const Scratch scratch;
  CHECK(lines_of(target().succeed({target().programs / "lifetime"}, with_driver(scratch))) ==
        Words{"constructor: " + reached("cuInit"), "atexit: " + reached("cuCtxCreate_v2"),
              "destructor: " + reached("cuStreamSynchronize"),
              "destructor, missing function: " + not_supported,
              "destructor, message starts with: cuMemFree_v2"});
  CHECK(lines_of(target().succeed({target().programs / "lifetime"}, no_libraries())) ==
        Words{"constructor: " + no_device, "atexit: " + no_device, "destructor: " + no_device,
              "destructor, missing function: " + no_device,
              "destructor, message starts with: cuMemFree_v2"});
}

TEST_CASE("a constructor that calls its own API reaches itself, in a program linked with -rdynamic",
          "[cross]") {
  const Scratch scratch;
  CHECK(hazard({"call_from_constructor"}, with_driver(scratch, {"-DCALLS_ITSELF"})) ==
        Words{"from its own constructor: " + reached("cuCtxCreate_v2"),
              "the call that loads: " + reached("cuInit"),
              "after the load: " + reached("cuStreamSynchronize")});
}

TEST_CASE("a constructor can call back into the program, which calls the shim", "[cross]") {
  const Scratch scratch;
  const Words named = with_driver(scratch, {"-DCALLS_BACK"});
  for (const Words& way : {named, Words{"LD_LIBRARY_PATH=" + scratch.path().string()}}) {
    CHECK(hazard({"call_from_constructor"}, way) ==
          Words{"inside the constructor: " + reached("cuStreamSynchronize"),
                "the call that loads: " + reached("cuInit"),
                "after the load: " + reached("cuStreamSynchronize")});
    CHECK(hazard({"call_beside_constructor"}, way) ==
          Words{"the other thread: " + reached("cuInit")});
  }
}

TEST_CASE("a call from the constructor of a candidate that is then rejected reaches the good one",
          "[cross]") {
  const Scratch scratch;
  constexpr int rejected_copy = 2000;
  fake_library(scratch / "bad/libcuda.so.1", {"-DCALLS_BACK", "-DSTUB", with_id(rejected_copy)});
  fake_library(scratch / "good/libcuda.so.1");
  CHECK(hazard({"call_from_constructor"},
               {"LD_LIBRARY_PATH=" + scratch / "bad" + ":" + scratch / "good"}) ==
        Words{"inside the constructor: " + reached("cuStreamSynchronize"),
              "the call that loads: " + reached("cuInit"),
              "after the load: " + reached("cuStreamSynchronize")});
}

TEST_CASE("two plugins each embed gpushim, and one is unloaded", "[cross]") {
  const Scratch scratch;
  const std::string first = target().programs / "libplugin.so";
  fs::copy_file(target().library(first), target().library(scratch / "second.so"));
  // An unloaded plugin leaks its few records, because no code of ours runs when it is unloaded.
  CHECK(hazard({"unload_a_plugin", first, scratch / "second.so"},
               with_driver(scratch) + Words{"ASAN_OPTIONS=detect_leaks=0"}) ==
        Words{"first: " + reached("cuInit"), "second: " + reached("cuInit"),
              "first is unloaded: " + (target().is_musl() ? no : yes),
              "second: " + reached("cuInit"), "first, loaded again: " + reached("cuInit")});
}

TEST_CASE("the wrappers share the copy of a library that is linked directly", "[cross]") {
  CHECK(
      lines_of(target().succeed({target().programs / "beside"},
                                {"LD_LIBRARY_PATH=" + (target().programs / "linked").string()})) ==
      Words{"the wrappers' driver is initialised: " + no, "direct call: " + reached("cuInit"),
            "the wrappers' driver is initialised: " + yes});
}

TEST_CASE("a child forked after a load can initialise the driver", "[aarch64]") {
  const Scratch scratch;
  CHECK(hazard({"fork_after_load"}, with_driver(scratch)) ==
        Words{"loaded: " + yes, "cuInit in the child: " + reached("cuInit"), "child ended with 0"});
}

TEST_CASE("a child forked while another thread loads is refused with the reason, and does not hang",
          "[aarch64]") {
  const Scratch scratch;
  const Words lines = hazard({"fork_while_loading"}, with_driver(scratch, {"-DCALLS_BACK"}));
  REQUIRE(lines.size() == 5);
  CHECK(lines[0] == "cuInit in the child: " + no_device);
  CHECK(lines[1] == "cause: " + cause(GPUSHIM_FORKED));
  CHECK_THAT(lines[2], Catch::Matchers::ContainsSubstring("forked while another thread"));
  CHECK(lines[3] == "child ended with 0");
  CHECK(lines[4] == "cuInit in the parent: " + reached("cuInit"));
}

TEST_CASE("a first call leaves errno as the vendor's function left it", "[cross]") {
  const Scratch scratch;
  CHECK(hazard({"errno_after_first_calls"}, with_driver(scratch)) ==
        Words{"kept by a load: " + yes, "kept by a failure: " + yes, "set by the library: " + yes});
}

TEST_CASE("an exception from a callback passes through the shim, on the first call and the second",
          "[cross]") {
  const Scratch scratch;
  CHECK(hazard({"exception_from_callback"}, with_driver(scratch)) == Words{"thrown", "thrown"});
  CHECK(hazard({"exception_from_handler"}, no_libraries()) == Words{"cuMemFree_v2"});
}

}  // namespace gpushim::test
