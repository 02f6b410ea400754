#include "msvc/msvc.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cstdlib>

#include "support/config.hpp"
#include "support/needs.hpp"

namespace gpushim::test {
namespace {

const fs::path msvc_tests = config::source / "tests/msvc";

// What bin/cl needs.
Words msvc_settings() {
  const char* variable = std::getenv("GPUSHIM_TEST_MSVC");
  if (variable == nullptr || *variable == '\0')
    skip("GPUSHIM_TEST_MSVC does not name a folder of Microsoft's tools");
  const fs::path folder = fs::absolute(variable);
  for (const char* part : {"VC/Tools/MSVC", "Windows Kits/10/Include", "Windows Kits/10/Lib"}) {
    if (!fs::is_directory(folder / part))
      FAIL("GPUSHIM_TEST_MSVC names " << folder << ", which has no " << part);
  }
  return {"GPUSHIM_TEST_MSVC=" + folder.string(),
          "WINEPREFIX=" + (config::build / "cross/wine").string()};
}

// A failed build says why at the end of its output.
void build_step(const Words& command, const Words& settings) {
  constexpr std::size_t shown = 8000;
  const Result result = run(command, settings);
  INFO(result.out.substr(std::max(result.out.size(), shown) - shown) << result.err);
  REQUIRE(result.status == 0);
}

}  // namespace

Result cl(const Words& arguments, const fs::path& folder) {
  return run(Words{msvc_tests / "bin/cl", "/nologo"} + arguments, msvc_settings(), folder);
}

fs::path built_with_msvc() {
  const Words settings = msvc_settings();
  fs::path build = config::build / "cross/msvc";
  // The tests may run at the same time.
  const Words cmake{"flock", build.string() + ".lock", config::cmake};
  if (!fs::exists(build / "build.ninja")) {
    build_step(cmake + Words{"-GNinja", "-S", msvc_tests / "project", "-B", build, "--toolchain",
                             msvc_tests / "toolchain.cmake", "-DCMAKE_BUILD_TYPE=Release",
                             "-DGPUSHIM_GEN=" + (config::programs / "gpushim-gen").string()},
               settings);
  }
  build_step(cmake + Words{"--build", build}, settings);
  return build;
}

}  // namespace gpushim::test
