// NVIDIA's real NVRTC and nvJitLink for Windows and aarch64, as pip installs them. No test here
// sets PATH or LD_LIBRARY_PATH, so NVRTC finds its builtins only if gpushim has loaded them.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/needs.hpp"
#include "support/target.hpp"
#include "support/toolchain.hpp"
#include "vendor/elf.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::Matches;

const std::string kernel = R"(extern "C" __device__ float wave(float);
extern "C" __global__ void waves(float* x) { x[threadIdx.x] = wave(x[threadIdx.x]); })";
const std::string wave = R"(extern "C" __device__ float wave(float x) { return __sinf(x); })";

// A virtual environment that has the target's wheels.
class Environment {
 public:
  Environment() {
    const fs::path wheels = sdk(target().name + "-cuda-13.0");
    scratch.write(top / "pyvenv.cfg", "");
    fs::create_directories(packages);
    fs::create_directory_symlink(wheels / "nvidia", packages / "nvidia");
  }

  // Builds compile_and_link.c into this folder.
  static std::string program_in(const fs::path& folder) {
    fs::create_directories(folder);
    succeed(Words{target().cc, config::source / "tests/cross_vendor/compile_and_link.c"} + strict +
            our_headers() + target().program_options(folder / "app") + shim_archives("nvrtc13") +
            shim_archives("nvjitlink13"));
    return folder / "app";
  }

  // Checks that the program takes both libraries from the wheels, and links the kernel for sm_90.
  // Returns the cubin's description.
  std::string link(const std::string& program, const std::string& form,
                   const Words& settings = {}) const {
    CHECK(lines_of(target().succeed({program, form, cubin, kernel, wave}, settings)) ==
          Words{libraries / "libnvrtc.so.13", libraries / "libnvJitLink.so.13"});
    const std::string bytes = read(cubin);
    CHECK(bytes.find("-arch sm_90") != std::string::npos);
    std::string description = describe_elf(bytes);
    CHECK_THAT(description, ContainsSubstring("NVIDIA CUDA") && defines("waves"));
    return description;
  }

  // An undefined function has UND in place of its section's number.
  static Catch::Matchers::RegexMatcher defines(const std::string& function) {
    return Matches(R"([^]* FUNC .* \d+ )" + function + "\n[^]*");
  }

  Scratch scratch;
  const fs::path top = scratch / "my café";
  const fs::path packages =
      top / (target().is_windows() ? "Lib/site-packages" : "lib/python3.12/site-packages");
  const fs::path libraries =
      packages / "nvidia/cu13" / (target().is_windows() ? "bin/x86_64" : "lib");
  const std::string cubin = scratch / "linked.cubin";
};

}  // namespace

TEST_CASE("a program in a virtual environment links PTX with the real wheels, with no setting",
          "[.][cross]") {
  const Environment environment;
  const std::string program =
      Environment::program_in(environment.top / (target().is_windows() ? "Scripts" : "bin"));
  CHECK_THAT(environment.link(program, "ptx"), Environment::defines("wave"));
}

TEST_CASE("a program links LTO-IR with the real wheels of the active environment", "[.][cross]") {
  const Environment environment;
  const std::string program = Environment::program_in(environment.scratch / "elsewhere");
  // Link-time optimisation inlines the function.
  CHECK_THAT(environment.link(program, "lto", {"VIRTUAL_ENV=" + environment.top.string()}),
             !ContainsSubstring(" wave\n"));
}

TEST_CASE("the real NVRTC that a variable names, and the nvJitLink beside it, give their logs",
          "[.][cross]") {
  const Environment environment;
  const std::string program = Environment::program_in(environment.scratch / "elsewhere");
  const auto log_of = [&](const std::string& source) {
    return target()
        .run({program, "ptx", environment.cubin, source},
             {"GPUSHIM_NVRTC_PATH=" + environment.libraries.string()})
        .err;
  };
  CHECK_THAT(log_of("__global__ void broken() { no_such_name = 1; }"),
             ContainsSubstring(R"(identifier "no_such_name" is undefined)"));
  CHECK_THAT(log_of(kernel), ContainsSubstring("Undefined reference to 'wave'"));
  CHECK_FALSE(fs::exists(environment.cubin));
}

}  // namespace gpushim::test
