#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/answers.hpp"
#include "support/config.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"
#include "tool/rows.hpp"

namespace gpushim::test {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("smoke passes on PoCL, and names the library and the device") {
  if (!fs::exists("/etc/OpenCL/vendors/pocl.icd")) missing("PoCL is not installed");
  const auto rows = rows_of(succeed(smoke({"opencl", "--require", "opencl", "--json"})));
  CHECK(column(rows, "result") == Words{"passed"});
  CHECK_THAT(column(rows, "library").at(0), ContainsSubstring("libOpenCL.so"));
  CHECK_FALSE(column(rows, "device").at(0).empty());
}

TEST_CASE("smoke only compiles with NVIDIA's libraries where there is no driver") {
  const std::string folder = libraries_of("cuda-13.2");
  const auto rows = rows_of(succeed(smoke({"cuda", "nvrtc", "nvjitlink", "--json"}),
                                    {"GPUSHIM_CUDA_PATH=/nowhere", "GPUSHIM_NVRTC_PATH=" + folder,
                                     "GPUSHIM_NVJITLINK_PATH=" + folder}));
  CHECK(column(rows, "result") == Words{"not installed", "compiled only", "compiled only"});
}

TEST_CASE(
    "with nothing installed smoke prints a row for each API, and fails only for a required API") {
  CHECK(column(rows_of(succeed(smoke({"--all", "--json"}), no_libraries())), "result") ==
        Words(default_apis.size(), "not installed"));
  const Result result = run(smoke({"cuda", "--require=hip,comgr"}), no_libraries());
  CHECK(result.status == 1);
  CHECK_THAT(result.out, ContainsSubstring("cuda         not installed") &&
                             ContainsSubstring("GPUSHIM_HIP_PATH"));
  CHECK_THAT(result.err, ContainsSubstring("hip is required") && !ContainsSubstring("cuda"));
}

TEST_CASE("smoke checks the CUDA runtime and NVML on a GPU, and does not fail them without one") {
  Words settings = machine_settings();
  if (!has_nvidia_gpu()) {
    settings = {
        "GPUSHIM_CUDART_PATH=" + (sdk("cuda-13.5") / "nvidia/cu13/lib").string(),
        "GPUSHIM_NVML_PATH=" + (libraries_of("cuda-13.2") / "stubs/libnvidia-ml.so").string()};
  }
  const auto rows = rows_of(succeed(smoke({"cudart", "nvml", "--json"}), settings));
  CHECK(column(rows, "result") == Words(2, has_nvidia_gpu() ? "passed" : "not installed"));
  CHECK_THAT(column(rows, "library").at(0), ContainsSubstring("libcudart.so.1"));
  CHECK_THAT(column(rows, "library").at(1), ContainsSubstring("libnvidia-ml.so"));
}

TEST_CASE("a device with an empty name is still a device") {
  const Scratch scratch;
  Words settings;
  for (const auto& [api, name] : {std::pair{"CUDA", "libcuda.so.1"},
                                  {"CUDART", "libcudart.so.13"},
                                  {"NVML", "libnvidia-ml.so.1"},
                                  {"OPENCL", "libOpenCL.so.1"},
                                  {"HIP", "libamdhip64.so.7"},
                                  {"HIPRTC", "libhiprtc.so.7"}}) {
    succeed({"gcc", "-shared", "-fPIC", config::source / "tests/tool/unnamed_device.c", "-o",
             scratch / name, std::string("-Wl,-soname,") + name});
    settings.push_back("GPUSHIM_" + std::string(api) + "_PATH=" + scratch / name);
  }
  const std::string apis = "cuda,cudart,nvml,opencl,hip";
  const auto checked = rows_of(succeed(smoke({apis, "hiprtc", "--json"}), settings));
  CHECK(column(checked, "result") == Words(6, "passed"));
  CHECK(column(checked, "device") == Words(6, "unnamed device"));
  const auto listed = rows_of(succeed(info({apis, "--json"}), settings));
  REQUIRE(listed.size() == 5);
  for (const auto& row : listed) CHECK(row.at("devices") == Words{"unnamed device"});
}

TEST_CASE("a library that fails, crashes, hangs or exits costs only its own row") {
  constexpr int cuda_error_out_of_memory = 2;  // The fake's cuInit returns its ID.
  const auto [fault, reason] = GENERATE(table<std::string, std::string>(
      {{with_id(cuda_error_out_of_memory), "CUDA_ERROR_OUT_OF_MEMORY"},
       {"-DCRASH", "crashed"},
       {"-DHANG", "no answer in 1 s"},
       {"-DEXIT", "ended the process"}}));
  const Scratch scratch;
  const Result result = run(smoke({"cuda", "hip", "--json", "--timeout", "1"}),
                            {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1", {fault}),
                             "GPUSHIM_HIP_PATH=/nowhere"});
  CHECK(result.status == 1);
  CHECK(column(rows_of(result.out), "result") == Words{"failed", "not installed"});
  CHECK_THAT(column(rows_of(result.out), "reason").at(0), ContainsSubstring(reason));
}

TEST_CASE("smoke's JSON stays valid whatever bytes a path has") {
  const auto rows =
      rows_of(succeed(smoke({"hip", "--json"}), {"GPUSHIM_HIP_PATH=/\"a\\\tb\xC3\xA9\xE9"}));
  CHECK_THAT(column(rows, "reason").at(0), ContainsSubstring("/\"a\\\tb\xC3\xA9\xEF\xBF\xBD"));
}

TEST_CASE("a wrong command line is named, and nothing runs") {
  const auto [arguments, complaint] =
      GENERATE(table<Words, std::string>({{{"cdua"}, "no API 'cdua'"},
                                          {{"--require"}, "--require needs a value"},
                                          {{"--require", "hip,"}, "no API ''"},
                                          {{"--timeout", "soon"}, "not 'soon'"},
                                          {{"--jsno"}, "unknown option --jsno"}}));
  const Result result = run(smoke(arguments));
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, ContainsSubstring(complaint));
}

}  // namespace gpushim::test
