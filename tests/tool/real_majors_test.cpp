// Each binding with each real library.
#include <gpushim/loader.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/answers.hpp"
#include "support/needs.hpp"
#include "tool/rows.hpp"

namespace gpushim::test {

using namespace answers;

namespace {

using Catch::Matchers::ContainsSubstring;

// "works" or "refused" for each row.
Words verdicts(const std::string& output) {
  Words found;
  for (const auto& row : rows_of(output)) {
    const bool wrong_major = row.at("reason").dump().find("wrong major") != std::string::npos;
    const bool works = row.at("result") == "compiled only" || row.at("result") == "passed";
    found.push_back(works                                        ? "works"
                    : wrong_major && row.at("library").is_null() ? "refused"
                                                                 : row.dump());
  }
  return found;
}

std::string under_rocm(const std::string& name, const Words& command) {
  const std::string folder = libraries_of(name);
  const Words environment{"LD_LIBRARY_PATH=" + folder, "GPUSHIM_HIP_PATH=" + folder,
                          "GPUSHIM_HIPRTC_PATH=" + folder, "GPUSHIM_COMGR_PATH=" + folder};
  if (name != "rocm-7.2.4") return succeed(command, environment);
  return succeed(Words{config::source / "tests/vendor/with-rocm", sdk(name)} + command);
}

}  // namespace

TEST_CASE("each NVRTC and nvJitLink binding works with each library, or refuses it") {
  const auto [name, expected] = GENERATE(table<std::string, Words>(
      {{"cuda-12.1", {"works", "works", "works", "works", "works", "refused"}},
       {"cuda-12.9", {"works", "works", "works", "works", "works", "refused"}},
       {"cuda-13.2", {"works", "works", "works", "works", "refused", "works"}}}));
  const std::string folder = libraries_of(name);
  CHECK(verdicts(succeed(smoke({"nvrtc", "nvjitlink", "nvrtc12", "nvrtc13", "nvjitlink12",
                                "nvjitlink13", "--json"}),
                         {"GPUSHIM_NVRTC_PATH=" + folder, "GPUSHIM_NVJITLINK_PATH=" + folder})) ==
        expected);
}

TEST_CASE("each binding of the CUDA runtime loads only the library of its own major") {
  const auto statuses = [](const std::string& folder) {
    return column(rows_of(succeed(info({"cudart", "cudart12", "cudart13", "--json"}),
                                  {"GPUSHIM_CUDART_PATH=" + folder})),
                  "status");
  };
  CHECK(statuses(sdk("cuda-12.9") / "targets/x86_64-linux/lib") ==
        Words{"loaded", "loaded", "wrong major"});
  CHECK(statuses(sdk("cuda-13.5") / "nvidia/cu13/lib") == Words{"loaded", "wrong major", "loaded"});
}

TEST_CASE("NVRTC 11.8, from its wheel, serves nvrtc12 alone") {
  const std::string folder = sdk("nvrtc-11.8") / "nvidia/cuda_nvrtc/lib";
  CHECK(verdicts(succeed(smoke({"nvrtc12", "nvrtc13", "--json"}),
                         {"GPUSHIM_NVRTC_PATH=" + folder, "GPUSHIM_DISABLE=cuda"})) ==
        Words{"works", "refused"});
}

TEST_CASE("each ROCm binding works with each ROCm, or refuses it") {
  for (const char* name : {"rocm-5.2.3", "rocm-6.3.3"}) sdk(name);
  const Words all{"hip",     "hiprtc",  "comgr",  "hip6",   "hip7",
                  "hiprtc6", "hiprtc7", "comgr2", "comgr3", "--json"};
  CHECK(verdicts(under_rocm("rocm-6.3.3", smoke(all))) ==
        Words(7, "works") + Words{"works", "refused"});
  CHECK(verdicts(under_rocm("rocm-5.2.3", smoke({"hip", "hip6", "hip7", "comgr3", "--json"}))) ==
        Words(4, "refused"));
  sdk("rocm-7.2.4");
  CHECK(verdicts(under_rocm("rocm-7.2.4", smoke(all))) ==
        Words(7, "works") + Words{"refused", "works"});
}

TEST_CASE("the real HIP of the other major serves all but the functions that differ") {
  sdk("rocm-6.3.3");
  const Words calls{"hip", "hipRuntimeGetVersion", "hipDrvGraphAddMemsetNode", "status", "version"};
  const Words one_refused{success, not_supported, std::to_string(GPUSHIM_FUNCTION_REFUSED)};
  CHECK(lines_of(under_rocm("rocm-6.3.3", Words{config::programs / "steps"} + calls)) ==
        one_refused + Words{"6.3"});
  // A stand-in may have another minor, which its file's name shows: libamdhip64.so.7.2.53211.
  const std::string minor =
      fs::canonical(libraries_of("rocm-7.2.4") / "libamdhip64.so.7").stem().extension();
  CHECK(lines_of(under_rocm("rocm-7.2.4", Words{config::programs / "older_steps"} + calls)) ==
        one_refused + Words{"7" + minor});
}

TEST_CASE("NVIDIA's real stubs are refused") {
  const std::string stubs = sdk("cuda-13.2") / "targets/x86_64-linux/lib/stubs";
  CHECK(column(rows_of(succeed(info({"cuda", "nvrtc", "--json"}),
                               {"GPUSHIM_CUDA_PATH=" + stubs, "GPUSHIM_NVRTC_PATH=" + stubs})),
               "status") == Words{"stub", "stub"});
}

TEST_CASE(
    "the real NVRTC, copied without its RUNPATH to a folder that nothing searches, compiles") {
  Scratch scratch;
  const fs::path original = libraries_of("cuda-13.2");
  std::string bytes = read(original / "libnvrtc.so.13");
  const std::size_t origin = bytes.find("$ORIGIN");
  REQUIRE(origin != std::string::npos);
  const std::string copy = scratch.write("libnvrtc.so.13", bytes.replace(origin, 7, "/absent"));
  REQUIRE_THAT(succeed({"readelf", "--dynamic", copy}), !ContainsSubstring("ORIGIN"));
  fs::copy_file(original / "libnvrtc-builtins.so.13.2", scratch / "libnvrtc-builtins.so.13.2");
  CHECK(verdicts(succeed(smoke({"nvrtc", "--json"}), {"GPUSHIM_NVRTC_PATH=" + copy})) ==
        Words{"works"});
}

}  // namespace gpushim::test
