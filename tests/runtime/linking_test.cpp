#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/config.hpp"
#include "support/fake.hpp"
#include "support/toolchain.hpp"
#include "support/trace_lines.hpp"

namespace gpushim::test {
namespace {

// The command that builds all_seven.c with the whole shim of every API, even one that it never
// calls.
Words link_every_api() {
  Words command =
      Words{"cc", config::source / "tests/runtime/programs/all_seven.c"} + strict + our_headers();
  for (const std::string& binding : default_bindings) {
    // RCCL defines the same symbols as NCCL, so a program can have the shim of only one.
    if (binding.starts_with("rccl")) continue;
    command = command +
              Words{"-Wl,--whole-archive", "-lgpushim_" + binding, "-Wl,--no-whole-archive"} +
              cxx_archives(binding);
  }
  return command;
}

}  // namespace

TEST_CASE(
    "a C program with every API links with cc, needs only the C library, and runs with none") {
  const Scratch scratch;
  succeed(link_every_api() + Words{"-o", scratch / "program"});
  CHECK(needed_libraries(scratch / "program") == Words{"[libc.so.6]"});
  CHECK(lines_of(succeed({scratch / "program"}, no_libraries())) ==
        Words{"cuda CUDA_ERROR_NO_DEVICE, devices: 0", "nvrtc NVRTC_ERROR_INTERNAL_ERROR",
              "nvjitlink NVJITLINK_ERROR_INTERNAL",
              "opencl CL_PLATFORM_NOT_FOUND_KHR, platforms: 0", "hip hipErrorNoDevice, devices: 0",
              "hiprtc HIPRTC_ERROR_INTERNAL_ERROR", "comgr AMD_COMGR_STATUS_ERROR"});
}

TEST_CASE("the CUDA runtime's overloads keep each source file's default stream", "[slow]") {
  const Scratch scratch;
  const Words compile = compiler("gcc", "c++17") + strict + our_headers() +
                        Words{"-O0", config::source / "tests/runtime/programs/cudart_streams.cpp"};
  succeed(compile + Words{"-DCUDA_API_PER_THREAD_DEFAULT_STREAM", "-c", "-o", scratch / "other.o"});
  succeed(compile +
          Words{"-xnone", scratch / "other.o", "-o", scratch / "program",
                "-Wl,-u,gpushim_detail_tracer,-u,gpushim_cudart13_tracing", "-lgpushim_trace"} +
          shim_archives("cudart13"));
  Words expected;
  for (const std::string suffix : {"", "_ptsz"}) {
    for (const char* name : {"cudaMallocAsync", "cudaMemsetAsync", "cudaLaunchKernel",
                             "cudaLaunchKernelExC", "cudaLaunchKernel"})
      expected.push_back(name + suffix);
  }
  CHECK(traced_functions(
            run({scratch / "program"}, no_libraries() + Words{"GPUSHIM_TRACE=1"}).err) == expected);
}

TEST_CASE("a shared library exports none of our symbols or the vendors'") {
  const Scratch scratch;
  succeed(link_every_api() + Words{"-shared", "-fPIC", "-o", scratch / "c.so"});
  CHECK(symbols({"--dynamic", "--defined-only", scratch / "c.so"}) ==
        std::set<std::string>{"main"});
  succeed(Words{"g++", "-std=c++17", "-O0", "-shared", "-fPIC", "-o", scratch / "cxx.so",
                config::source / "tests/runtime/programs/streams.cpp"} +
          our_headers() + shim_archives("cuda13") + shim_archives("hip7"));
  CHECK(symbols({"--dynamic", "--defined-only", scratch / "cxx.so"}) ==
        std::set<std::string>{"main"});
}

TEST_CASE("a replacement of the wrong type does not compile, in C or C++") {
  Scratch scratch;
  const auto compiles = [&](const std::string& standard, const std::string& replacement) {
    const bool cxx = standard == "c++17";
    const std::string text =
        cxx ? "#include <gpushim/cuda.hpp>\n#include <gpushim/override.hpp>\nvoid f() { "
              "gpushim::Override o(GPUSHIM_FUNCTION(cuda, cuInit), " +
                  replacement + "); }\n"
            : "#include <gpushim/cuda.h>\n#include <gpushim/override.h>\n" + replacement +
                  ";\nvoid f(gpushim_override *o) { GPUSHIM_OVERRIDE(o, cuda, cuInit, g); }\n";
    return run(compiler(cxx ? "clang" : "gcc", standard) + strict + our_headers() +
               Words{"-fsyntax-only", scratch.write("source", text)})
               .status == 0;
  };
  CHECK(compiles("c99", "CUresult g(unsigned)"));
  CHECK_FALSE(compiles("c99", "CUresult g(long)"));
  CHECK(compiles("c++17", "[](unsigned) { return CUDA_SUCCESS; }"));
  CHECK_FALSE(compiles("c++17", "[](const char*) { return CUDA_SUCCESS; }"));
  CHECK_FALSE(compiles("c++17", "[](unsigned) { return 0; }"));
}

TEST_CASE("a program that does not link the tracer has none of it") {
  const Scratch scratch;
  succeed(link_every_api() + Words{"-o", scratch / "program"});
  CHECK_THAT(succeed({"nm", scratch / "program"}),
             Catch::Matchers::ContainsSubstring("gpushim_lib_cuda13") &&
                 !Catch::Matchers::ContainsSubstring("trace"));
  CHECK(run({scratch / "program"}, no_libraries() + Words{"GPUSHIM_TRACE=1"}).err == "");
}

TEST_CASE("a plain CMake build needs no package, and a packager can give it folders", "[slow]") {
  const Scratch scratch;
  succeed({config::cmake, "-S", config::source, "-B", scratch.path(), "-DCMAKE_BUILD_TYPE=Debug",
           "-DCMAKE_CXX_FLAGS_DEBUG=", "-DCMAKE_FIND_ROOT_PATH=/nowhere",
           "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY", "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY",
           "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY", "-GNinja"});
  succeed({config::cmake, "--build", scratch.path(), "--target", "gpushim_tool"});
  CHECK_THAT(succeed({scratch / "bin/gpushim", "smoke", "hip"}, no_libraries()),
             Catch::Matchers::ContainsSubstring("not installed"));

  const std::string folder = scratch / "a \"packaged\" folder";
  fake_library(folder + "/libamdhip64.so.7");
  succeed({config::cmake, "-DGPUSHIM_LIBRARY_FOLDERS=/absent;" + folder, scratch.path()});
  succeed({config::cmake, "--build", scratch.path(), "--target", "gpushim_tool"});
  CHECK_THAT(succeed({scratch / "bin/gpushim", "info", "hip"}),
             Catch::Matchers::ContainsSubstring(folder + "/libamdhip64.so.7"));
}

}  // namespace gpushim::test
