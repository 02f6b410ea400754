// Libraries that have needs or names that the system's loader knows nothing of.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"

namespace gpushim::test {
namespace {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

// No machine has this major.
const std::string hidden_need = "libamd_comgr.so.99";
const std::string opens_it = "-DOPENS=\"" + hidden_need + "\"";

}  // namespace

TEST_CASE("what a library opens by name is loaded from its folder, its RUNPATH or the library path",
          "[aarch64]") {
  skip_on_musl("has its own rules for this, and its own test");
  const Scratch scratch;
  const std::string library =
      fake_library(scratch / "own/libhiprtc.so.7", {opens_it, "-Wl,-rpath,$ORIGIN/../runpath"});
  const std::string folder = GENERATE("own/", "runpath/", "system/");
  fake_library(scratch / (folder + hidden_need));
  CHECK(steps({"hiprtc", "set_path=" + library, "load", "is_open=" + hidden_need},
              {"LD_LIBRARY_PATH=" + scratch / "system"}) == Words{yes, yes, yes});
}

TEST_CASE("a library that could not open what it needs is refused, and the search goes on") {
  const Scratch scratch;
  const std::string needy = fake_library(scratch / "needy/libhiprtc.so.7", {opens_it});
  const std::string good = fake_library(scratch / "good/libhiprtc.so.7");
  const Words failing{"hiprtc", "set_path=" + needy, "load", "status", "error"};
  CHECK_THAT(
      steps_text(failing, {}),
      Catch::Matchers::StartsWith(yes + "\n" + no + "\n" + cause(GPUSHIM_DEPENDENCY_MISSING)) &&
          ContainsSubstring("it opens " + hidden_need + " by itself"));
  fake_library(scratch / ("needy/" + hidden_need), {"-DNEEDS_A_SYMBOL"});
  const Words musls_path{"LD_LIBRARY_PATH=" + scratch / "needy"};
  CHECK_THAT(steps_text(failing, target().is_musl() ? musls_path : Words{}),
             ContainsSubstring(absent_function()));
  CHECK(steps({"hiprtc", "load", "path"},
              {"LD_LIBRARY_PATH=" + scratch / "needy:" + scratch / "good"}) == Words{yes, good});
}

TEST_CASE("an NVRTC without its builtins is refused") {
  const Scratch scratch;
  require_not_installed("libnvrtc-builtins.so.12.1");
  const std::string library =
      fake_library(scratch / "libnvrtc.so.12", {R"(-DOPENS="libnvrtc-builtins.so.12.1")"});
  CHECK(steps({"nvrtc", "set_path=" + library, "load", "status"}) ==
        Words{yes, no, cause(GPUSHIM_DEPENDENCY_MISSING)});
}

TEST_CASE("a launch that ROCm 6.0 exports only under its C++ name is found") {
  const Scratch scratch;
  CHECK(older_steps({"hip", "has=hipExtModuleLaunchKernel"},
                    {"GPUSHIM_HIP_PATH=" + fake_library(scratch / "libamdhip64.so.6")}) ==
        Words{yes});
}

TEST_CASE("COMGR's own answer outranks the major in its name", "[cross]") {
  const Scratch scratch;
  const Words named_2{"GPUSHIM_COMGR_PATH=" +
                      fake_library(scratch / "libamd_comgr.so.2", {"-DCOMGR_VERSION=29"})};
  CHECK(older_steps({"comgr", "load", "status"}, named_2) == Words{no, cause(GPUSHIM_WRONG_MAJOR)});
  const Words unnamed{"GPUSHIM_COMGR_PATH=" +
                      fake_library(scratch / "libamd_comgr.so", {"-DCOMGR_VERSION=30"})};
  CHECK(steps({"comgr", "load", "version"}, unnamed) == Words{yes, "3.0"});
  CHECK(older_steps({"comgr", "load"}, unnamed) == Words{no});
}

TEST_CASE("the DLLs of recent ROCm are found under each of their names", "[.][windows]") {
  const Scratch scratch;
  const auto [api, file, version] =
      GENERATE(table<std::string, std::string, std::string>({{"hiprtc", "hiprtc07013.dll", "0"},
                                                             {"hiprtc", "hiprtc0714.dll", "0"},
                                                             {"comgr", "amd_comgr0713.dll", "30"},
                                                             {"comgr", "amd_comgr.dll", "30"},
                                                             {"comgr", "amd_comgr_2.dll", "29"}}));
  CAPTURE(file);
  fake_library(scratch / file, {"-DCOMGR_VERSION=" + version});
  CHECK(steps({api, "add_folder=" + scratch / "", "load"}) == Words{yes, yes});
}

}  // namespace gpushim::test
