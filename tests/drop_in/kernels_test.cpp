// Programs whose kernels the vendors' compilers have built in, linked with our shims.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "amd_model/model.hpp"
#include "drop_in/sdk.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"
#include "support/trace_lines.hpp"

namespace gpushim::test {
namespace {

std::string kernel_source(const std::string& name) {
  return config::source / "tests/drop_in/projects" / name;
}

}  // namespace

TEST_CASE("a program from nvcc launches on a GPU, and otherwise reaches main and exits", "[slow]") {
  const std::string option =
      GENERATE("--default-stream=legacy", "--default-stream=per-thread", "-rdc=true");
  CAPTURE(option);
  const fs::path toolkit = sdk("nvcc-13.0") / "nvidia/cu13";
  const Scratch scratch;
  const std::string program = scratch / "program";
  // A Makefile may name $(CUDA_PATH)/include. This toolkit has no cuBLAS, so ours must serve.
  const Words headers = option == "-rdc=true"
                            ? Words{"-I", sdk_folder() / "cuda/include", "-include", "cublas_v2.h"}
                            : Words{};
  // The wheel has no lib64, where nvcc looks.
  succeed(under_sdk() +
          Words{toolkit / "bin/nvcc", "--cudart=shared", option, "-L", toolkit / "lib",
                kernel_source("kernel.cu"), "-o", program} +
          headers);
  for (const std::string& library : needed_libraries(program))
    CHECK_FALSE(library.starts_with("[libcu"));
  CHECK(succeed({program}, no_libraries()) == "cudaErrorNoDevice\n");

  const std::string answer = succeed(
      {program}, machine_settings() + Words{"GPUSHIM_CUDART_PATH=" + (toolkit / "lib").string()});
  if (has_nvidia_gpu()) {
    CHECK(answer == "42\n");
  } else {
    CHECK_THAT(answer,
               Catch::Matchers::Matches("cudaError(InsufficientDriver|NoDevice|StubLibrary)\n"));
  }
}

TEST_CASE("a program from HIP's clang registers and launches its kernel, or reaches main and exits",
          "[slow]") {
  const Scratch scratch;
  const std::string program = scratch / "program";
  succeed(under_sdk() + compiler("clang", "c++17") +
          Words{"-xhip", "--offload-arch=gfx1100", "-nogpuinc", "-nogpulib",
                "-D__HIP_PLATFORM_AMD__", "-idirafter", sdk("rocm-7.2.4") / "usr/include", "-c",
                kernel_source("kernel.hip"), "-o", scratch / "kernel.o"});
  succeed(under_sdk() + Words{"g++", scratch / "kernel.o", "-lamdhip64", "-o", program});
  CHECK(succeed({program}, no_libraries()) == "hipErrorNoDevice\n");

  succeed(Words{"g++", scratch / "kernel.o", "-o", program,
                "-Wl,-u,gpushim_detail_tracer,-u,gpushim_hip7_tracing", "-lgpushim_trace"} +
          shim_archives("hip7"));
  const Result result = run({config::source / "tests/vendor/with-rocm", sdk("rocm-7.2.4"), program},
                            {"GPUSHIM_TRACE=1"});
  INFO(result.err);
  CHECK(result.status == 0);
  const Words called = traced_functions(result.err);
  REQUIRE(called.size() > 3);
  CHECK(Words(called.begin(), called.begin() + 4) ==
        Words{"__hipRegisterFatBinary", "__hipRegisterFunction", "__hipRegisterVar",
              "__hipPushCallConfiguration"});

  const ModelResult launched = run_on_model({program});
  INFO(launched.err);
  CHECK(launched.out == "hipSuccess\n");
  CHECK(launched.dispatches == Words{"_Z7computei items=8x3x1 group=4x1x1 local=256 2a000000"});
}

TEST_CASE("a runtime that missed the kernels' registration is not loaded later") {
  Scratch scratch;
  const std::string source = scratch.write("late.c", R"(#include <gpushim/hip_kernel_calls.h>
#include <stdio.h>
int main(int argc, char** argv) {
  if (argc > 2) __hipRegisterFatBinary(NULL); else hipInit(0);
  printf("%d", gpushim_set_path(gpushim_lib_hip(), argv[1]));
  printf(" %d\n", gpushim_load(gpushim_lib_hip()));
})");
  succeed(Words{"gcc", source, "-o", scratch / "late"} + our_headers() + shim_archives("hip7"));
  const Words command{scratch / "late", fake_library(scratch / "libamdhip64.so.7")};
  CHECK(succeed(command, no_libraries()) == "1 1\n");
  CHECK(succeed(command + Words{"with kernels"}, no_libraries()) == "0 0\n");
}

}  // namespace gpushim::test
