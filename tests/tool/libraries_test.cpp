// The smoke checks of the libraries that stand on a driver, such as cuBLAS, and of HSA and Level
// Zero.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "amd_model/model.hpp"
#include "support/needs.hpp"
#include "tool/host_libraries.hpp"
#include "tool/rows.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

const std::map<std::string, std::string> nvidia_files{
    {"cublas", "libcublas.so."}, {"cublaslt", "libcublasLt.so."}, {"cufft", "libcufft.so."},
    {"curand", "libcurand.so."}, {"cusparse", "libcusparse.so."}, {"cusolver", "libcusolver.so."},
    {"cudnn", "libcudnn.so.9"},  {"nccl", "libnccl.so.2"}};

// NVIDIA's libraries are too large for the SDK cache, so the tests take those that the machine has.
Words installed_nvidia_apis() {
  Words apis;
  for (const auto& [api, file] : nvidia_files) {
    if (has_system_library(file)) apis.push_back(api);
  }
  if (apis.empty()) skip("none of NVIDIA's libraries from cuBLAS to NCCL is installed");
  return apis;
}

// A library of the SDK cache, and what its check gives with no device.
struct Pinned {
  std::string api;
  std::string sdk;
  std::string folder;
  std::string result;
  std::string reason;

  [[nodiscard]] std::string path() const { return test::sdk(sdk) / folder; }
};

const std::vector<Pinned> pinned_nvidia_libraries{
    {"nvvm", "cuda-13.2", "nvvm/lib64", "compiled only", "compiled for sm_80"},
    {"nvfatbin", "cuda-13.5", "nvidia/cu13/lib", "compiled only", "compiled for sm_50"},
    {"nvfatbin", "cuda-12.9", "lib", "compiled only", "compiled for sm_50"},
    {"cupti", "cuda-13.5", "nvidia/cu13/lib", "loaded only",
     "it answers no call without the driver"},
    {"cufile", "cuda-13.5", "nvidia/cu13/lib", "loaded only", "it reports version 1.20"},
    {"cufile", "cuda-12.9", "lib", "loaded only", "it reports version 1.14"}};

}  // namespace

TEST_CASE("with no driver, NVVM and nvFatbin still compile, and CUPTI and cuFile only load") {
  for (const Pinned& library : pinned_nvidia_libraries) {
    CAPTURE(library.api, library.sdk);
    const Scratch scratch;
    const Result result =
        run(smoke({library.api, "--json"}),
            {"GPUSHIM_DISABLE=cuda", path_setting(library.api, library.path())}, scratch.path());
    CHECK(result.status == 0);
    CHECK(column(rows_of(result.out), "result") == Words{library.result});
    CHECK(column(rows_of(result.out), "reason") == Words{"no device; " + library.reason});
    CHECK(fs::is_empty(scratch.path()));
  }
}

TEST_CASE("with no driver, the machine's own NVIDIA libraries only load, and say why") {
  const Words apis = installed_nvidia_apis();
  const auto rows = rows_of(
      succeed(smoke(apis + Words{"--json"}), machine_settings() + Words{"GPUSHIM_DISABLE=cuda"}));
  CHECK(column(rows, "result") == Words(apis.size(), "loaded only"));
  for (const std::string& reason : column(rows, "reason"))
    CHECK_THAT(reason, StartsWith("no device; it"));
}

TEST_CASE("on an NVIDIA GPU, the check of every library that is installed passes") {
  if (!has_nvidia_gpu()) skip("there is no NVIDIA GPU");
  const Words required = installed_nvidia_apis();
  const auto rows =
      rows_of(succeed(smoke(required + Words{"cupti", "nvvm", "nvfatbin", "cufile", "--json"}),
                      machine_settings()));
  for (const auto& row : rows) {
    INFO(row.dump());
    const std::string api = row.at("api");
    if (!nvidia_files.contains(api) && row.at("library").is_null()) continue;
    // Whether cuFile can use a file depends on the file system.
    if (api == "cufile" && row.at("result") == "loaded only") {
      CHECK_THAT(row.at("reason").get<std::string>(), StartsWith("it cannot use a temporary file"));
    } else {
      CHECK(row.at("result") == "passed");
    }
  }
}

TEST_CASE("with no GPU, Debian's HSA, hipFFT, AMD SMI and Level Zero only load") {
  const auto [api, name, answer] = GENERATE(table<std::string, std::string, std::string>(
      {{"hsa", "rocm-7.2.4", "hsa_init returns HSA_STATUS_ERROR_OUT_OF_RESOURCES"},
       {"hipfft", "rocm-7.2.4", ""},
       {"amdsmi", "amdsmi-10.1", "amdsmi_init returns AMDSMI_STATUS_DRIVER_NOT_LOADED"},
       {"level_zero", "level-zero-1.32", "zeInit returns ZE_RESULT_ERROR_UNINITIALIZED"}}));
  CAPTURE(api);
  if (fs::exists("/dev/kfd") || fs::exists("/dev/dri") || fs::exists("/dev/accel"))
    skip("this machine may have a device of AMD's or Intel's");
  const Words launcher{config::source / "tests/vendor/with-rocm", sdk(name)};
  const auto checked = rows_of(succeed(launcher + smoke({api, "--json"})));
  CHECK(column(checked, "result") == Words{"loaded only"});
  CHECK_THAT(column(checked, "library").at(0), ContainsSubstring(name));
  CHECK_THAT(column(checked, "reason").at(0), StartsWith("no device; it"));

  const auto facts = rows_of(succeed(launcher + info({api, "--json"}))).at(0);
  CHECK(facts.at("status") == "loaded");
  CHECK(facts.at("devices").empty());
  if (!answer.empty()) CHECK_THAT(causes(facts).at(0), StartsWith(answer));
}

TEST_CASE("HSA lists the model GPU, and copies numbers to it and back") {
  const auto checked = rows_of(run_on_model(smoke({"hsa", "--json"})).out);
  CHECK(column(checked, "result") == Words{"passed"});
  CHECK(column(checked, "device") == Words{"gfx1100"});
  CHECK(rows_of(run_on_model(info({"hsa", "--json"})).out).at(0).at("devices") == Words{"gfx1100"});
}

TEST_CASE("a library's check passes if the answer is right, and fails if it is wrong") {
  const Scratch scratch;
  const Words apis{"cublas", "amdsmi", "hipblas", "hipfft", "rccl", "level_zero"};
  const Words settings = host_libraries(scratch, apis + Words{"cuda", "hip"});
  const Words command = smoke(apis + Words{"--json"});
  CHECK(column(rows_of(succeed(command, settings)), "result") == Words(apis.size(), "passed"));

  const Result wrong = run(command, settings + Words{"WRONG_ANSWER=1"});
  CHECK(wrong.status == 1);
  CHECK(column(rows_of(wrong.out), "result") == Words(apis.size(), "failed"));
  const Words faults{"element 5 of the product", "finds another device",
                     "element 5 of the product", "element 10 of the spectrum",
                     "of the all-reduce",        "of what was copied back"};
  const Words reasons = column(rows_of(wrong.out), "reason");
  for (std::size_t row = 0; row < faults.size(); ++row)
    CHECK_THAT(reasons.at(row), ContainsSubstring(faults[row]));
}

}  // namespace gpushim::test
