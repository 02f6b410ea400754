// A project that uses each CMake target, option and keyword of the release.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "compat/json_sample.hpp"
#include "compat/release.hpp"
#include "support/config.hpp"

namespace gpushim::test {
namespace {

Words configuring(const std::string& build) {
  return {config::cmake, "-G", "Ninja", "-S", frozen("project"), "-B", build};
}

Words from_source(const Installation& installed) {
  return {"-DGPUSHIM_SOURCE=" + config::source.string(), "-DGPUSHIM_GEN=" + installed.generator()};
}

const Words traced_programs{"traced",
                            "traced_named_first",
                            "traced_wrappers",
                            "traced_over_public_library",
                            "traced_over_private_library",
                            "traced_by_dependency",
                            "traced_shared_library"};
const Words untraced_programs{"untraced", "untraced_over_library"};

void check_tracing(const std::string& build) {
  const Words paths{"GPUSHIM_NVRTC_PATH=" + stand_in("vendor"),
                    "GPUSHIM_KIT_PATH=" + stand_in("packaged")};
  const auto calls_of = [&](const std::string& program, const std::string& mode = "1") {
    const Result result = run({build + "/" + program}, paths + Words{"GPUSHIM_TRACE=" + mode});
    CHECK(result.out == "done\n");
    return calls_in(result.err);
  };
  for (const std::string& program : traced_programs) {
    CAPTURE(program);
    CHECK(calls_of(program) ==
          Words{"nvrtcVersion(major=→12, minor=→1) = NVRTC_SUCCESS", "kit_open() = 1"});
  }
  for (const std::string& program : untraced_programs) {
    CAPTURE(program);
    CHECK(calls_of(program).empty());
  }
  CHECK(calls_of("traced", "0").empty());

  check_passes(build + "/traced", paths + Words{"GPUSHIM_TRACE_FILE=" + build + "/trace.json"});
  CHECK(changed_values(Json::parse(read(frozen("traces/calls.json"))),
                       Json::parse(read(build + "/trace.json"))) == Words{});
}

}  // namespace

TEST_CASE("0.1: find_package gives each target") {
  const Installation installed;
  const std::string build = installed.scratch / "build";
  succeed(configuring(build) + Words{"-DCMAKE_PREFIX_PATH=" + installed.prefix()});
  succeed({config::cmake, "--build", build});
  for (const BindingName& binding : binding_names()) {
    for (const char* suffix : {"", "_cxx", "_vendor_headers"})
      check_finds_library(build + "/use_" + binding.name + suffix, binding);
  }
  check_passes(build + "/kit", {"GPUSHIM_KIT_PATH=" + stand_in("packaged")});
  check_passes(build + "/tally_with_runtime");
  check_tracing(build);
  CHECK(fs::exists(build + "/gpushim.cpp"));
}

TEST_CASE("0.1: add_subdirectory builds the release's folders, traced and not") {
  const Installation installed;
  const std::string build = installed.scratch / "build";
  // This fails if any target is gone. To build them all would take as long as gpushim's own build.
  succeed(configuring(build) + from_source(installed) +
          Words{"-DGPUSHIM_REGENERATED=" + frozen("folders"),
                "-DGPUSHIM_LIBRARY_FOLDERS=" + stand_in("absent") + ";" + stand_in("packaged")});
  const Words users{"tally", "gizmo", "meter"};
  succeed(Words{config::cmake, "--build", build, "--target", "kit", "tally_traced", "gizmo_traced",
                "meter_traced"} +
          users + traced_programs + untraced_programs);
  check_passes(build + "/kit");
  for (const std::string& user : users) {
    check_passes(build + "/" + user);
    check_trace(build + "/" + user + "_traced", user);
  }
  check_tracing(build);
}

TEST_CASE("0.1: each CMake option adds its part") {
  const Installation installed;
  const std::string build = installed.scratch / "build";
  const auto check_parts = [&](bool wanted) {
    CAPTURE(wanted);
    const std::string outputs = succeed({"ninja", "-C", build, "-t", "targets", "all"});
    for (const std::string file : {"gpushim", "gpushim-gen", "cpu_fallback"}) {
      CAPTURE(file);
      CHECK(std::ranges::any_of(lines_of(outputs), [&](const std::string& line) {
              return contains(line, "/" + file + ": ") && contains(line, "EXECUTABLE_LINKER");
            }) == wanted);
    }
    CHECK(contains(outputs, "gpushim_compute") == wanted);
  };
  const Words configure = configuring(build) + from_source(installed);
  succeed(configure + Words{"-DGPUSHIM_BUILD_COMPUTE=OFF"});
  check_parts(false);
  // These two add nothing that is quick to see, so it is enough that they are options.
  const std::string options = succeed({config::cmake, "-L", "-N", build});
  CHECK(contains(options, "GPUSHIM_BUILD_TESTS:BOOL=OFF"));
  CHECK(contains(options, "GPUSHIM_WERROR:BOOL=OFF"));

  const Words exporting = configure + Words{"-DEXPORT_A_LIBRARY=ON"};
  CHECK(run(exporting).status != 0);
  succeed(exporting + Words{"-DGPUSHIM_INSTALL=ON", "-DGPUSHIM_BUILD_COMPUTE=ON",
                            "-DGPUSHIM_BUILD_TOOLS=ON", "-DGPUSHIM_BUILD_EXAMPLES=ON",
                            "-DGPUSHIM_BUILD_GENERATOR=ON",
                            std::string("-DLibClang_ROOT=") + LIBCLANG_ROOT});
  check_parts(true);
}

}  // namespace gpushim::test
