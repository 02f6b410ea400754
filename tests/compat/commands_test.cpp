// Command lines of the release's two programs, with their variables, exit codes and JSON.
#include <array>
#include <catch2/catch_test_macros.hpp>

#include "compat/json_sample.hpp"
#include "compat/release.hpp"
#include "support/needs.hpp"

namespace gpushim::test {
namespace {

std::string replaced(std::string text, const std::string& mark, const std::string& value) {
  for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at + value.size()))
    text.replace(at, mark.size(), value);
  return text;
}

// Runs each record of commands/NAME.json, which README.md describes.
void check_commands(const std::string& name, const Words& settings = {}) {
  const Installation installed;
  const std::string text = replaced(read(frozen("commands/" + name + ".json")), "@STAND_INS@",
                                    fs::canonical(stand_in("")));
  for (const Json& record : Json::parse(text)) {
    Words command = words_of(record.at("command"));
    command.front() = installed.prefix() + "/bin/" + command.front();
    const Result result = run(command, settings + record.value("environment", Words{}), frozen(""));
    CAPTURE(record["command"], result.out, result.err);
    CHECK(result.status == record.at("status"));
    for (const std::string& part : record.value("says", Words{})) {
      CAPTURE(part);
      CHECK(contains(result.out + result.err, part));
    }
    if (record.contains("json"))
      CHECK(changed_values(record["json"], Json::parse(result.out)) == Words{});
  }
}

Json info_row(const Installation& installed, const std::string& api, const std::string& setting) {
  const Words command{installed.prefix() + "/bin/gpushim", "info", api, "--json"};
  return Json::parse(succeed(command, {setting})).at("apis").at(0);
}

}  // namespace

TEST_CASE("0.1: gpushim-gen diff answers as it did") { check_commands("diff"); }

TEST_CASE("0.1: gpushim info answers as it did") { check_commands("info"); }

TEST_CASE("0.1: gpushim smoke answers as it did") { check_commands("smoke"); }

TEST_CASE("0.1: gpushim smoke has the same words for success") {
  require_pocl();
  check_commands("smoke-success", {"GPUSHIM_NVRTC_PATH=" + libraries_of("cuda-13.2").string()});
}

TEST_CASE("0.1: both programs give help and their version, and refuse a wrong command line") {
  check_commands("usage");
}

TEST_CASE("0.1: gpushim info has the same status for another architecture") {
  constexpr std::size_t elf_machine_offset = 18;
  constexpr char sparc = 2;
  Installation installed;
  std::string library = read(stand_in("vendor/libcuda.so.1"));
  library.at(elf_machine_offset) = sparc;
  const std::string file = installed.scratch.write("libcuda.so.1", library);
  CHECK(info_row(installed, "cuda", "GPUSHIM_CUDA_PATH=" + file).at("status") ==
        "wrong architecture");
}

TEST_CASE("0.1: each variable that names an SDK's root is searched") {
  // The system's libraries come before those of a root.
  const std::string system = run({"/sbin/ldconfig", "-p"}).out;
  if (contains(system, "libnvrtc.so.12") || contains(system, "libhiprtc.so.6"))
    skip("this machine has its own NVRTC 12 or hipRTC 6");
  const Installation installed;
  for (const auto& [variable, binding, file] : std::vector<std::array<std::string, 3>>{
           {"CUDA_PATH", "nvrtc12", "lib64/libnvrtc.so.12"},
           {"CUDA_HOME", "nvrtc12", "lib64/libnvrtc.so.12"},
           {"CONDA_PREFIX", "nvrtc12", "lib/libnvrtc.so.12"},
           {"VIRTUAL_ENV", "nvrtc12",
            "lib/python3.12/site-packages/nvidia/cuda_nvrtc/lib/libnvrtc.so.12"},
           {"ROCM_PATH", "hiprtc6", "lib/libhiprtc.so.6"},
           {"HIP_PATH", "hiprtc6", "lib/libhiprtc.so.6"}}) {
    const fs::path root = installed.scratch / variable;
    const fs::path library = root / file;
    fs::create_directories(library.parent_path());
    fs::copy(stand_in("vendor/" + library.filename().string()), library);
    CHECK(info_row(installed, binding, variable + "=" + root.string()).at("file") ==
          library.string());
  }
}

}  // namespace gpushim::test
