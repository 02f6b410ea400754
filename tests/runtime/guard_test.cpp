// Libraries of another major.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"

namespace gpushim::test {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

namespace {

// Builds a fake HIP of that major, and returns the environment in which it is found in the given
// way: on the library path, under its versioned or unversioned name, or as a named file or folder.
Words hip_named(const std::string& way, const std::string& major, const Scratch& scratch,
                const Words& options = {}) {
  const std::string soname = "libamdhip64.so." + major;
  const std::string file = fake_library(
      scratch / (way == "versioned name" || target().is_windows() ? soname : "libamdhip64.so"),
      options + Words{"-Wl,-soname," + soname});
  if (way == "file") return {"GPUSHIM_HIP_PATH=" + file};
  if (way == "folder") return {"GPUSHIM_HIP_PATH=" + scratch.path().string()};
  require_not_installed("libamdhip64.so");
  return {"LD_LIBRARY_PATH=" + scratch.path().string()};
}

}  // namespace

TEST_CASE("with the other accepted major, only a function whose ABI differs is refused",
          "[cross]") {
  const std::string way = GENERATE("versioned name", "unversioned name", "file", "folder");
  CAPTURE(way);
  const Words calls{
      "hip",   "hipInit", "has=hipInit", "has=hipDrvGraphAddMemsetNode", "hipDrvGraphAddMemsetNode",
      "status"};
  const Words refused{reached("hipInit"), yes, no, not_supported, cause(GPUSHIM_FUNCTION_REFUSED)};
  const Words served{reached("hipInit"), yes, yes, reached("hipDrvGraphAddMemsetNode"),
                     cause(GPUSHIM_OK)};
  const Scratch six;
  const Scratch seven;
  const Words rocm6 = hip_named(way, "6", six);
  const Words rocm7 = hip_named(way, "7", seven);
  CHECK(steps(calls, rocm6) == refused);
  CHECK(steps(calls, rocm7) == served);
  CHECK(older_steps(calls, rocm6) == served);
  CHECK(older_steps(calls, rocm7) == refused);
  CHECK_THAT(steps_text(calls + Words{"error"}, rocm6), ContainsSubstring("between HIP 7") &&
                                                            ContainsSubstring("and HIP 6") &&
                                                            ContainsSubstring("gpushim::hip6"));
}

TEST_CASE("a major that is not accepted is never run, and the message says what to link",
          "[cross]") {
  const std::string way = GENERATE("versioned name", "unversioned name", "file", "folder");
  const auto [major, advice] =
      GENERATE(table<std::string, std::string>({{"5", "no binding for one so old"},
                                                {"8", "link gpushim::hip8"},
                                                {"70", "link gpushim::hip70"}}));
  CAPTURE(way, major);
  const Scratch scratch;
  CHECK_THAT(steps_text({"hip", "hipInit", "status", "error"},
                        hip_named(way, major, scratch, {"-DCRASH"})),
             Catch::Matchers::StartsWith(no_device + "\n" + cause(GPUSHIM_WRONG_MAJOR)) &&
                 ContainsSubstring("it is HIP " + major) && ContainsSubstring(advice));
}

TEST_CASE("a wrong major that only the system loader's cache knows of is not run either") {
  skip_on_musl("has no cache of libraries");
  require_not_installed("libamdhip64.so");
  const Scratch scratch;
  fake_library(scratch / "lib/libamdhip64.so.5", {"-DCRASH"});
  fs::create_symlink("libamdhip64.so.5", scratch / "lib/libamdhip64.so");
  succeed({"/sbin/ldconfig", "-i", "-X", "-C", scratch / "cache", scratch / "lib"});
  const Words command =
      steps_with(scratch / "cache", "/etc/ld.so.cache") + Words{"hip", "hipInit", "error"};
  CHECK_THAT(succeed(command),
             Catch::Matchers::StartsWith(no_device + "\n") && ContainsSubstring("it is HIP 5"));
}

TEST_CASE("the binding's own major wins over the other, wherever each stands", "[cross]") {
  require_not_installed("libamdhip64.so");
  const Scratch scratch;
  constexpr int hip6_copy = 1006;
  constexpr int hip7_copy = 1007;
  fake_library(scratch / "early/libamdhip64.so.6", {with_id(hip6_copy)});
  fake_library(scratch / ("late/" + conda_libraries() + "/libamdhip64.so.7"), {with_id(hip7_copy)});
  const Words both{"LD_LIBRARY_PATH=" + scratch / "early", "CONDA_PREFIX=" + scratch / "late"};
  CHECK(steps({"hip", "hipInit"}, both) == Words{reached("hipInit", hip7_copy)});
  CHECK(older_steps({"hip", "hipInit"}, both) == Words{reached("hipInit", hip6_copy)});
}

TEST_CASE("a program can opt in to a major that is not known yet, and to no other", "[cross]") {
  const Scratch scratch;
  const Words rocm8 = hip_named("folder", "8", scratch);
  CHECK(steps({"hip", "hipInit", "allow_major=5", "allow_major=9", "hipInit", "allow_major=8",
               "hipInit", "hipDrvGraphAddMemsetNode"},
              rocm8) == Words{no_device, no, yes, no_device, yes, reached("hipInit"),
                              reached("hipDrvGraphAddMemsetNode")});
  CHECK(older_steps({"nvjitlink", "allow_major=13"}) == Words{no});
}

TEST_CASE("nvrtc12 takes NVRTC 11.2 and later, and nvrtc13 points to it", "[cross]") {
  const Scratch scratch;
  const Words eleven_two{"GPUSHIM_NVRTC_PATH=" + fake_library(scratch / "libnvrtc.so.11.2")};
  CHECK(older_steps({"nvrtc", "load"}, eleven_two) == Words{yes});
  CHECK(older_steps({"nvrtc", "load"}, {"GPUSHIM_NVRTC_PATH=" +
                                        fake_library(scratch / "libnvrtc.so.11.1")}) == Words{no});
  CHECK_THAT(steps_text({"nvrtc", "load", "error"}, eleven_two),
             ContainsSubstring("link gpushim::nvrtc12"));
}

TEST_CASE("a library that does not tell its major is refused", "[cross]") {
  const Scratch scratch;
  CHECK_THAT(
      steps_text({"hip", "hipInit", "error"},
                 {"GPUSHIM_HIP_PATH=" + fake_library(scratch / "libamdhip64.so", {"-DCRASH"})}),
      ContainsSubstring("give no major"));
}

}  // namespace gpushim::test
