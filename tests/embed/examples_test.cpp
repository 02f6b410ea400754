#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/config.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"
#include "tool/host_libraries.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("with no GPU, the examples fall back") {
  const Words nvrtc{"GPUSHIM_DISABLE=cuda",
                    "GPUSHIM_NVRTC_PATH=" + libraries_of("cuda-13.2").string()};
  const Result fallback = run({config::programs / "cpu_fallback"}, no_libraries());
  CHECK(fallback.out == "CPU: 1 4 9 16\n");
  CHECK_THAT(fallback.err, ContainsSubstring("cuInit cannot be called") &&
                               ContainsSubstring("Install NVIDIA's driver"));
  CHECK_THAT(succeed({config::programs / "nvrtc_launch"}, nvrtc),
             Catch::Matchers::Matches("No GPU. Compiled [1-9][0-9]{3} bytes for sm_80.\n"));
  CHECK(succeed({config::programs / "pick_backend"}, {"GPUSHIM_DISABLE=cuda,hip"}) ==
        "OpenCL: 1 4 9 16\n");
  CHECK(run({config::programs / "pick_backend"}, no_libraries()).status == 1);
}

TEST_CASE("the histogram example counts as the CPU does", "[slow]") {
  CHECK(succeed({config::programs / "histogram"}, {"GPUSHIM_DISABLE=cuda,hip"}) ==
        "OpenCL: the histogram of 5000000 bytes matches the CPU's\n");
}

TEST_CASE("the matrix product takes cuBLAS, or else hipBLAS, or else the CPU") {
  const Scratch scratch;
  const Words libraries = host_libraries(scratch, {"cuda", "cublas", "hip", "hipblas"});
  const auto without = [&](const std::string& apis) {
    return succeed({config::programs / "matrix_product"},
                   libraries + Words{"GPUSHIM_DISABLE=" + apis});
  };
  CHECK(without("hip") == "cuBLAS: 23 34 31 46\n");
  CHECK(without("cublas") == "hipBLAS: 23 34 31 46\n");
  CHECK(without("cuda,hipblas") == "CPU: 23 34 31 46\n");
  CHECK(succeed({config::programs / "matrix_product"}, no_libraries()) == "CPU: 23 34 31 46\n");
}

TEST_CASE("the matrix product runs on an NVIDIA GPU") {
  if (!has_nvidia_gpu()) skip("there is no NVIDIA GPU");
  if (!has_system_library("libcublas.so.")) skip("cuBLAS is not installed");
  CHECK(succeed({config::programs / "matrix_product"}, machine_settings()) ==
        "cuBLAS: 23 34 31 46\n");
}

TEST_CASE("the example with a binding of its own runs with zlib and without") {
  const fs::path program = config::programs / "own_binding";
  if (!fs::exists(program)) missing("zlib.h is not installed");
  CHECK_THAT(succeed({program}),
             Catch::Matchers::Matches("46 bytes from [12][0-9]: again( and again){4}\n"));
  CHECK_THAT(succeed({program}, {"GPUSHIM_DISABLE=zlib"}),
             ContainsSubstring("Stored as it is. compress cannot be called"));
}

TEST_CASE("the examples of overrides fail the third allocation, and find a leak on PoCL") {
  CHECK(succeed({config::programs / "out_of_memory"}, no_libraries()) ==
        "CUDA_ERROR_OUT_OF_MEMORY after 3 allocations, and 0 are left\n");
  CHECK(succeed({config::programs / "find_leaks"}) == "leaked a buffer of 2000 bytes\n");
}

TEST_CASE("gpushim smoke --trace logs the real OpenCL's calls, apart from its JSON") {
  const Result result = run({config::programs / "gpushim", "smoke", "opencl", "--trace", "--json"});
  CHECK_THAT(result.out, Catch::Matchers::StartsWith("{") && ContainsSubstring("passed"));
  CHECK_THAT(result.err, ContainsSubstring("errcode_ret=→CL_SUCCESS) = 0x") &&
                             ContainsSubstring("\nclEnqueueNDRangeKernel(command_queue=0x"));
}

TEST_CASE("the examples run on an NVIDIA GPU, and HIP's through a library that forwards to CUDA") {
  if (!has_nvidia_gpu()) skip("there is no NVIDIA GPU");
  CHECK(succeed({config::programs / "cpu_fallback"}, machine_settings()) == "GPU: 1 4 9 16\n");
  CHECK(succeed({config::programs / "nvrtc_launch"}, machine_settings()) == "GPU: 1 4 9 16\n");
  CHECK(succeed({config::programs / "pick_backend"}, machine_settings()) == "CUDA: 1 4 9 16\n");
  const std::string forwarder = config::programs / "hip_on_cuda";
  CHECK(succeed({config::programs / "pick_backend", "HIP"},
                machine_settings() + Words{"GPUSHIM_HIP_PATH=" + forwarder}) == "HIP: 1 4 9 16\n");
  for (const char* device : {"CUDA", "HIP", "OpenCL:NVIDIA"}) {
    CHECK_THAT(succeed({config::programs / "histogram", device},
                       machine_settings() + Words{"GPUSHIM_HIP_PATH=" + forwarder}),
               ContainsSubstring("matches the CPU's"));
  }
}

TEST_CASE("in gdb, a backtrace from inside the library reads straight through to the caller") {
  if (run({"sh", "-c", "command -v gdb"}).status != 0) missing("gdb is not installed");
  Scratch scratch;
  const std::string source =
      scratch.write("main.c",
                    "#include <gpushim/cuda.h>\nint caller(void) { return cuInit(0); }\nint "
                    "main(void) { return caller() - caller(); }\n");
  succeed(Words{"gcc", "-g", source, "-o", scratch / "main"} + our_headers() +
          shim_archives("cuda13"));
  Words command{"gdb", "--batch", "--nx", scratch / "main"};
  for (const char* step : {"set breakpoint pending on", "break fake_library.c:cuInit", "run",
                           "backtrace", "continue", "backtrace"})
    command = command + Words{"-ex", step};
  Words frames;
  for (const std::string& line : lines_of(succeed(
           command, {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1", {"-g"})}))) {
    const Words words = words_of(line);
    if (line.starts_with('#')) frames.push_back(words.at(words.at(2) == "in" ? 3 : 1));
  }
  CHECK(frames == Words{"cuInit", "caller", "main", "cuInit", "caller", "main"});
}

}  // namespace gpushim::test
