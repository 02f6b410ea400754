// Libraries in conda environments and in Python wheels.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "runtime/steps.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"

namespace gpushim::test {
namespace {

using namespace answers;

const std::string site_packages = "lib/python3.12/site-packages";
const std::string wheels_nvrtc = "/nvidia/cu13/lib/libnvrtc.so.13";

std::string install(const fs::path& built, const fs::path& file) {
  fs::create_directories(file.parent_path());
  fs::copy_file(built, file);
  return file;
}

// The start of a command. An NVRTC in the loader's cache would end the search before its later
// steps.
Words without_cached_nvrtc() {
  const bool is_cached = succeed({"/sbin/ldconfig", "-p"}).find("libnvrtc.so") != std::string::npos;
  return is_cached ? with_mount("/dev/null", "/etc/ld.so.cache") : Words{};
}

// The NVRTC that an extension module finds when this Python imports it.
std::string found_by_extension(const Words& python, const fs::path& folder,
                               const Words& environment) {
  const std::string module =
      install(config::programs / "libextension_module.so", folder / "module.so");
  return lines_of(
             succeed(
                 python + Words{"-c", "import ctypes, sys; ctypes.CDLL(sys.argv[1]).print_path()",
                                module},
                 environment))
      .at(0);
}

}  // namespace

TEST_CASE("an extension finds the wheel that pip put beside it, before the system's library") {
  const Scratch scratch;
  const std::string packages =
      GENERATE("env/" + site_packages, "local/lib/python3/dist-packages", "target");
  const std::string wheel = fake_library(scratch / packages + wheels_nvrtc);
  fake_library(scratch / "system/libnvrtc.so.13");
  CHECK(found_by_extension({"python3"}, scratch / packages + "/mine/native",
                           {"LD_LIBRARY_PATH=" + scratch / "system"}) == wheel);
}

TEST_CASE("a conda program finds its environment's library, of any accepted major, first",
          "[cross][musl]") {
  Scratch scratch;
  scratch.write("env/conda-meta/history", "");
  const std::string own = fake_library(scratch / ("env/" + conda_libraries() + "/libnvrtc.so.12"));
  fake_library(scratch / "system/libnvrtc.so.13");
  install(target().program(target().programs / "steps"),
          target().program(scratch / "env/bin/steps"));
  CHECK(lines_of(target().succeed({scratch / "env/bin/steps", "nvrtc", "load", "path"},
                                  {"LD_LIBRARY_PATH=" + scratch / "system"})) == Words{yes, own});
}

TEST_CASE("a folder that anyone may add to is no environment") {
  Scratch scratch;
  scratch.write("shared/conda-meta/history", "");
  fake_library(scratch / "shared/lib/libnvrtc.so.13");
  fake_library(scratch / "shared" + wheels_nvrtc);
  fs::permissions(scratch / "shared", fs::perms::all | fs::perms::sticky_bit);
  const std::string system = fake_library(scratch / "system/libnvrtc.so.13");
  CHECK(found_by_extension({"python3"}, scratch / "shared/mine",
                           {"LD_LIBRARY_PATH=" + scratch / "system"}) == system);
}

TEST_CASE("an extension outside any environment finds the wheels of the running Python") {
  const Scratch scratch;
  SECTION("in a virtual environment that is not activated") {
    succeed({"python3", "-m", "venv", "--without-pip", scratch / "env"});
    const std::string wheel = fake_library(scratch / "env/" + site_packages + wheels_nvrtc);
    const Words python = without_cached_nvrtc() + Words{scratch / "env/bin/python"};
    CHECK(fs::equivalent(found_by_extension(python, scratch / "checkout", {}), wheel));
  }
  SECTION("from pip install --user") {
    const std::string wheel = fake_library(scratch / "home/.local/" + site_packages + wheels_nvrtc);
    CHECK(found_by_extension(without_cached_nvrtc() + Words{"/usr/bin/python3"},
                             scratch / "checkout", {"HOME=" + scratch / "home"}) == wheel);
  }
  SECTION("on PYTHONPATH") {
    const std::string wheel = fake_library(scratch / "target" + wheels_nvrtc);
    CHECK(found_by_extension(without_cached_nvrtc() + Words{"python3"}, scratch / "checkout",
                             {"PYTHONPATH=" + scratch / "target"}) == wheel);
  }
}

TEST_CASE("a wheel in the active conda environment and NVIDIA's HPC SDK are found") {
  const Scratch scratch;
  const Words command =
      without_cached_nvrtc() + Words{config::programs / "steps", "nvrtc", "load", "path"};
  const std::string wheel = fake_library(scratch / "conda/" + site_packages + wheels_nvrtc);
  CHECK(lines_of(succeed(command, {"CONDA_PREFIX=" + scratch / "conda"})) == Words{yes, wheel});
  const std::string sdks = fake_library(scratch / "26.3/cuda/13.2/lib64/libnvrtc.so.13");
  CHECK(lines_of(succeed(command, {"NVHPC_ROOT=" + scratch / "26.3"})) == Words{yes, sdks});
}

TEST_CASE("nvJitLink comes from the set of wheels that the loaded NVRTC is in", "[musl]") {
  const Scratch scratch;
  const std::string nvrtc = fake_library(scratch / "packages/nvidia/cuda_nvrtc/lib/libnvrtc.so.12");
  const std::string wheel =
      fake_library(scratch / "packages/nvidia/nvjitlink/lib/libnvJitLink.so.12");
  fake_library(scratch / "system/libnvJitLink.so.12");
  CHECK(older_steps({"nvjitlink", "dlopen=" + nvrtc, "load", "path"},
                    {"LD_LIBRARY_PATH=" + scratch / "system"}) == Words{yes, yes, wheel});
}

}  // namespace gpushim::test
