#include "support/target.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <regex>

#include "support/config.hpp"
#include "support/needs.hpp"

namespace gpushim::test {
namespace {

using Replacements = std::vector<std::pair<std::regex, std::string>>;

std::string replaced(std::string text, const Replacements& replacements) {
  for (const auto& [pattern, replacement] : replacements)
    text = std::regex_replace(text, pattern, replacement);
  return text;
}

// Replaces each soname with the DLL's name. The names are written here on purpose, and not read
// from the specs, so that a wrong spec fails a test. Only a DLL whose name holds its major must be
// listed.
std::string with_dll_names(const std::string& text) {
  static const Replacements names{
      {std::regex(R"(libcuda\.so\.1)"), "nvcuda.dll"},
      {std::regex(R"(libcudart\.so\.(\d+))"), "cudart64_$1.dll"},
      {std::regex(R"(lib(cu(blas|blasLt|fft|rand|solver|sparse|dnn|pti))\.so\.(\d+))"),
       "$0164_$3.dll"},
      {std::regex(R"(libnvvm\.so\.(\d+))"), "nvvm64_$010_0.dll"},
      {std::regex(R"(libnvfatbin\.so\.(\d+))"), "nvfatbin_$010_0.dll"},
      {std::regex(R"(lib(hipblas|hipfft|ze_loader)\.so\.\d+)"), "$1.dll"},
      {std::regex(R"(libnvidia-ml\.so\.1)"), "nvml.dll"},
      {std::regex(R"(libOpenCL\.so\.1)"), "OpenCL.dll"},
      {std::regex(R"(libnvrtc\.so\.11\.(\d))"), "nvrtc64_11$1_0.dll"},
      {std::regex(R"(libnvrtc\.so\.(\d+))"), "nvrtc64_$010_0.dll"},
      {std::regex(R"(libnvJitLink\.so\.(\d+))"), "nvJitLink_$010_0.dll"},
      {std::regex(R"(libhiprtc\.so\.(\d))"), "hiprtc0$0102.dll"},
      {std::regex(R"(lib(amdhip64|amd_comgr)\.so\.(\d+))"), "$1_$2.dll"},
      {std::regex(R"(\.so(\.\d+)?$)"), ".dll"}};
  return replaced(text, names);
}

std::string for_wine(const std::string& word) {
  static const Replacements paths{{std::regex("^LD_LIBRARY_PATH="), "WINEPATH="},
                                  {std::regex(":/"), ";/"},
                                  {std::regex("(^|[=;])/"), "$1Z:/"}};
  std::string text = replaced(with_dll_names(word), paths);
  std::ranges::replace(text, '/', '\\');
  return text;
}

std::string from_wine(std::string text) {
  static const Replacements names{{std::regex("Z:"), ""},
                                  {std::regex(R"(nvcuda\.dll)"), "libcuda.so.1"},
                                  {std::regex(R"(nvrtc64_(1[2-9])0_0\.dll)"), "libnvrtc.so.$1"},
                                  {std::regex(R"(nvJitLink_(\d\d)0_0\.dll)"), "libnvJitLink.so.$1"},
                                  {std::regex(R"(amdhip64_(\d+)\.dll)"), "libamdhip64.so.$1"}};
  std::erase(text, '\r');
  std::ranges::replace(text, '\\', '/');
  return text.find(':') == std::string::npos ? text : replaced(text, names);
}

Target chosen_target() {
  const char* variable = std::getenv("GPUSHIM_TEST_TARGET");
  const std::string name = variable != nullptr ? variable : "";
  if (name.empty()) return {"", "gcc", "g++", "nm", config::programs, config::archives};
  const std::string prefix = name == "windows" ? "x86_64-w64-mingw32-" : name + "-linux-gnu-";
  const std::string ending = name == "windows" ? "-posix" : "";
  const fs::path build = config::build / "cross" / name;
  if (name == "musl" && !fs::exists(build / "bin") && fs::exists("/usr/bin/musl-gcc"))
    skip("the programs for musl are not built, which takes Debian 12 and the preset \"tests\"");
  if (!fs::exists(build / "bin"))
    missing("the tools to build for " + name + " and to run it are not installed");
  if (name == "musl") {
    const std::string cxx = config::source / "cmake/toolchains/musl-g++";
    return {name, "musl-gcc", cxx, "nm", build / "bin", build / "lib"};
  }
  return {name,          prefix + "gcc" + ending, prefix + "g++" + ending,
          prefix + "nm", build / "bin",           build / "lib"};
}

}  // namespace

const Target& target() {
  static const Target chosen = chosen_target();
  return chosen;
}

std::string Target::library(const fs::path& file) const {
  return is_windows() ? with_dll_names(file) : file.string();
}

std::string Target::program(const fs::path& file) const {
  return file.string() + (is_windows() ? ".exe" : "");
}

Words Target::program_options(const fs::path& file) const {
  return Words{"-o", program(file)} + (is_windows() ? Words{"-static"} : Words{});
}

Words Target::library_options(const fs::path& file) const {
  // musl-gcc leaves out the index that lets an exception pass through the library.
  const Words unwinding = is_musl() ? Words{"-Wl,--eh-frame-hdr"} : Words{};
  return Words{"-shared", "-o", library(file)} + unwinding +
         (is_windows() ? Words{"-static", "-s"}
                       : Words{"-fPIC", "-Wl,-soname," + file.filename().string()});
}

Result Target::run(const Words& command, const Words& environment, const fs::path& folder) const {
  if (is_native() || is_musl()) return test::run(command, environment, folder);
  if (!is_windows())
    return test::run(Words{"qemu-" + name, "-L", "/usr/" + name + "-linux-gnu"} + command,
                     environment, folder);
  Words words{config::source / "tests/support/with-wine", config::build / "cross/wine", "run",
              program(command.front())};
  Words settings;
  std::transform(command.begin() + 1, command.end(), std::back_inserter(words), for_wine);
  std::ranges::transform(environment, std::back_inserter(settings), for_wine);
  const Result result = test::run(words, settings, folder);
  return {result.status, from_wine(result.out), from_wine(result.err)};
}

std::string Target::succeed(const Words& command, const Words& environment) const {
  const Result result = run(command, environment);
  INFO(Catch::Detail::stringify(command)
       << '\n'
       << result.out.substr(0, 4000) << result.err.substr(0, 4000));
  REQUIRE(result.status == 0);
  return result.out;
}

}  // namespace gpushim::test
