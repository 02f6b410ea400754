#include "support/needs.hpp"

#include <glob.h>
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <iostream>

#include "support/config.hpp"

namespace gpushim::test {

void skip(const std::string& reason) {
  // scripts/test collects these lines, because CTest does not show a skipped test's output.
  std::cout << "Skipped because " << reason.substr(0, reason.find('\n')) << '\n';
  SKIP(reason);
  std::abort();
}

bool is_ci() {
  const char* ci = std::getenv("CI");
  return ci != nullptr && std::string(ci) == "true";
}

bool is_thorough() { return std::getenv("GPUSHIM_TEST_THOROUGH") != nullptr; }

void missing(const std::string& reason) {
  if (is_ci()) FAIL(reason);
  skip(reason);
}

Words machine_settings() {
  Words settings;
  for (const std::string name : {"LD_LIBRARY_PATH", "CUDA_HOME", "CUDA_VISIBLE_DEVICES"}) {
    if (const char* value = std::getenv(name.c_str())) settings.push_back(name + "=" + value);
  }
  return settings;
}

bool has_nvidia_gpu() {
  return run({"sh", "-c", "nvidia-smi --list-gpus"}, machine_settings()).out.starts_with("GPU 0");
}

bool has_system_library(const std::string& name) {
  if (run({"/sbin/ldconfig", "--print-cache"}).out.find('\t' + name) != std::string::npos)
    return true;
  const std::string pattern =
      "{/lib*,/usr/lib*,/usr/lib/*-linux-gnu,/opt/rocm*/lib,/opt/rocm/core-*/lib,"
      "{/opt/cuda,/usr/local/cuda*}/{lib*,targets/*/lib}}/" +
      name + "*";
  glob_t files{};
  const bool found = glob(pattern.c_str(), GLOB_BRACE, nullptr, &files) == 0;
  globfree(&files);
  return found;
}

std::filesystem::path sdk(const std::string& name) {
  std::filesystem::path folder = config::sdks / name;
  if (is_directory(folder)) return folder;
  const std::filesystem::path gone = config::sdks / (name + ".gone");
  if (exists(gone)) skip("the SDK " + name + " is gone: " + read(gone));
  missing("the SDK " + name + " is not there; run scripts/fetch-sdks");
}

std::filesystem::path exact_sdk(const std::string& name) {
  std::filesystem::path folder = sdk(name);
  const std::filesystem::path stand_in = folder / ".stand-in";
  if (exists(stand_in)) skip("the test needs exactly " + name + ": " + read(stand_in));
  return folder;
}

std::filesystem::path libraries_of(const std::string& name) {
  const std::filesystem::path debian = sdk(name) / "usr/lib/x86_64-linux-gnu";
  return is_directory(debian) ? debian : sdk(name) / "lib";
}

}  // namespace gpushim::test
