// Programs that use each function, macro and class of the release.
#include <catch2/catch_test_macros.hpp>

#include "compat/release.hpp"

namespace gpushim::test {
namespace {

std::string build_with_pocl(const Installation& installed, const std::string& source) {
  require_pocl();
  return installed.build(source, installed.pkg_config({"--cflags", "--libs", "gpushim-compute",
                                                       "gpushim-opencl-cxx"}));
}

}  // namespace

TEST_CASE("0.1: a C program uses each name of the loader and of overrides") {
  const Installation installed;
  check_passes(installed.build(
      "loader.c", installed.pkg_config({"--cflags", "--libs", "gpushim-cuda", "gpushim-nvrtc",
                                        "gpushim-hip", "gpushim-opencl"})));
}

TEST_CASE("0.1: a C++ program uses each class") {
  const Installation installed;
  check_passes(installed.build("classes.cpp",
                               installed.pkg_config({"--cflags", "--libs", "gpushim-cuda",
                                                     "gpushim-nvjitlink", "gpushim-opencl"})));
}

TEST_CASE("0.1: GPUSHIM_HIP_SHIM stops a call that the linked shim would get wrong") {
  const Installation installed;
  const Words compile =
      Words{"cc", "-c", frozen("programs/other_shim.c"), "-o", installed.scratch / "other_shim.o"} +
      installed.pkg_config({"--cflags", "gpushim-hip7-cxx"});
  CHECK(run(compile + Words{"-DGPUSHIM_HIP_SHIM=7"}).status == 0);
  CHECK(run(compile + Words{"-DGPUSHIM_HIP_SHIM=6"}).status != 0);
}

TEST_CASE("0.1: a program uses each name of the compute layer") {
  const Installation installed;
  check_passes(build_with_pocl(installed, "compute.cpp"));
}

TEST_CASE("0.1: the compute layer loads the release's cache entry, where the variables say") {
  const Installation installed;
  const std::string program = build_with_pocl(installed, "cached.cpp");
  const std::string home = installed.scratch / "home";
  const std::string cache = home + "/.cache/gpushim/programs";
  fs::create_directories(cache);
  fs::copy(frozen("cache"), cache);
  const auto outcome = [&](const Words& settings) {
    // The lists of include folders are part of an entry's key.
    return succeed({program}, settings + Words{"CPATH=", "C_INCLUDE_PATH=", "CPLUS_INCLUDE_PATH=",
                                               "POCL_CACHE_DIR=" + installed.scratch / "pocl"});
  };
  CHECK(outcome({"GPUSHIM_PROGRAM_CACHE=" + cache}) == "loaded\n");
  CHECK(outcome({"XDG_CACHE_HOME=" + home + "/.cache"}) == "loaded\n");
  CHECK(outcome({"XDG_CACHE_HOME=", "HOME=" + home}) == "loaded\n");
  CHECK(outcome({"XDG_CACHE_HOME=", "HOME=" + home, "GPUSHIM_PROGRAM_CACHE=0"}) == "compiled\n");
  CHECK(outcome({"GPUSHIM_PROGRAM_CACHE=" + cache, "GPUSHIM_PROGRAM_CACHE_LIMIT=1M"}) ==
        "loaded\n");
  CHECK(outcome({"GPUSHIM_PROGRAM_CACHE=" + cache, "GPUSHIM_PROGRAM_CACHE_LIMIT=10"}) ==
        "compiled\n");
}

}  // namespace gpushim::test
