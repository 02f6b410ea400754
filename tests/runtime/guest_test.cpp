// gpushim in hosts that a direct link works in, and in those where nothing can.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

const fs::path sources = config::source / "tests/runtime/programs";

Words run_guest(const std::string& mode, const Words& environment) {
  return lines_of(succeed({target().programs / "guest", mode}, environment));
}

std::string build_hook(const fs::path& file, const Words& options = {}) {
  succeed(Words{target().cc, "-shared", "-fPIC", sources / "hook.c", "-o", file} + options);
  return file;
}

}  // namespace

TEST_CASE("a plugin's constructor and destructor can join a thread that makes a first call",
          "[musl]") {
  const Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  CHECK(lines_of(succeed(
            {target().programs / "open_and_close", target().programs / "libjoining_plugin.so"},
            {"LD_LIBRARY_PATH=" + scratch / ""})) ==
        Words{reached("cuStreamSynchronize"), not_supported, yes, reached("cuCtxCreate_v2")});
}

TEST_CASE("a thread is not cancelled inside a first call, with a library or without", "[musl]") {
  const Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  const std::string status = GENERATE(reached("cuInit"), no_device);
  const Words environment =
      status == no_device ? Words{"GPUSHIM_CUDA_PATH=" + scratch / "absent", "GPUSHIM_DEBUG=1"}
                          : Words{"LD_LIBRARY_PATH=" + scratch / ""};
  CHECK(run_guest("cancel", environment) == Words{"cancelled after " + status, status, status});
}

TEST_CASE("an exception has the reason of the call that failed, and of no earlier one", "[musl]") {
  const Scratch scratch;
  CHECK(run_guest("reasons", {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1")}) ==
        Words{"[cuCtxGetDevice]", "[]", "[]", "[]"});
}

TEST_CASE("a preloaded hook sees each call, and reaches the library through RTLD_NEXT", "[musl]") {
  const Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  const std::string where = GENERATE("LD_LIBRARY_PATH=", "GPUSHIM_CUDA_PATH=") + scratch / "";
  const std::string first = build_hook(scratch / "first.so");
  const std::string second = build_hook(scratch / "second.so", {"-Wl,--hash-style=sysv"});
  CHECK(steps({"cuda", "cuInit", "cuInit", "cuCtxCreate_v2"}, {where, "LD_PRELOAD=" + second}) ==
        Words{"hooked", reached("cuInit"), "hooked", reached("cuInit"), reached("cuCtxCreate_v2")});
  CHECK(steps({"cuda", "cuInit"}, {where, "LD_PRELOAD=" + first + " " + second}) ==
        Words{"hooked", "hooked", reached("cuInit")});
}

TEST_CASE("a preloaded copy of another major is no hook", "[musl]") {
  const Scratch scratch;
  constexpr int preloaded = 2000;
  const std::string other = fake_library(scratch / "libnvrtc.so.10", {with_id(preloaded)});
  fake_library(scratch / "libnvrtc.so.13");
  CHECK(steps({"nvrtc", "nvrtcCompileProgram"},
              {"LD_PRELOAD=" + other, "LD_LIBRARY_PATH=" + scratch / ""}) ==
        Words{reached("nvrtcCompileProgram")});
}

TEST_CASE("a preloaded hook that uses gpushim itself reaches the library, not itself", "[musl]") {
  Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  const std::string source = scratch.write("hook.cpp", R"(#include <gpushim/cuda.hpp>
    #include <cstdio>
    CUresult cuInit(unsigned flags) { std::puts("hooked"); return gpushim::cuda::cuInit(flags); })");
  succeed(Words{target().cxx, "-std=c++17", "-shared", "-fPIC", source, "-o", scratch / "hook.so"} +
          our_headers() + cxx_archives("cuda13"));
  CHECK(steps({"cuda", "cuInit"},
              {"LD_PRELOAD=" + scratch / "hook.so", "LD_LIBRARY_PATH=" + scratch / ""}) ==
        Words{"hooked", reached("cuInit")});
}

TEST_CASE("the program's RUNPATH counts although a tool wraps dlopen") {
  const Scratch scratch;
  fake_library(scratch / "lib/libcuda.so.1");
  succeed(Words{"g++", "-std=c++17", sources / "guest.cpp", "-o", scratch / "guest",
                "-Wl,--enable-new-dtags,-rpath,$ORIGIN/lib"} +
          our_headers() + shim_archives("cuda13"));
  const std::string wrapper = build_hook(scratch / "wrapper.so", {"-DWRAPS_DLOPEN"});
  CHECK(lines_of(succeed({scratch / "guest", "call"}, {"LD_PRELOAD=" + wrapper})) ==
        Words{reached("cuInit"), reached("cuInit")});
}

TEST_CASE("the wrappers and a bundle work under clang's control-flow integrity", "[slow]") {
  Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  const Words with_cfi = compiler("clang", "c++17") + Words{"-O1",
                                                            "-flto",
                                                            "-fuse-ld=lld",
                                                            "-fvisibility=hidden",
                                                            "-fsanitize=cfi-icall",
                                                            "-fno-sanitize-ignorelist",
                                                            "-o",
                                                            scratch / "guest"};
  const Words calls{reached("cuInit"), reached("cuInit")};
  succeed(with_cfi + Words{sources / "guest.cpp", "-xnone"} + our_headers() +
          shim_archives("cuda13"));
  CHECK(lines_of(succeed({scratch / "guest", "call"}, {"LD_LIBRARY_PATH=" + scratch / ""})) ==
        calls);

  succeed({config::programs / "gpushim-gen", "bundle", "cuda", "--out", scratch / "bundle",
           "--only", scratch.write("only", "cuInit cuCtxGetDevice")});
  scratch.write("bundle/gpushim/cuda.hpp", "#include \"../gpushim.h\"\n");
  succeed(with_cfi + Words{"-DGPUSHIM_TRACING", "-I", scratch / "bundle", sources / "guest.cpp",
                           scratch / "bundle/gpushim.cpp"});
  CHECK(lines_of(succeed({scratch / "guest", "call"},
                         {"LD_LIBRARY_PATH=" + scratch / "", "GPUSHIM_TRACE=1"})) == calls);
}

TEST_CASE("a shared library that holds a bundle exports nothing of the runtime", "[slow]") {
  const Scratch scratch;
  succeed({config::programs / "gpushim-gen", "bundle", "nvrtc", "--out", scratch / ""});
  succeed({"g++", "-std=c++17", "-DGPUSHIM_TRACING", "-shared", "-fPIC", "-Wl,--no-undefined",
           scratch / "gpushim.cpp", "-o", scratch / "plugin.so"});
  CHECK_THAT(succeed({"nm", "--dynamic", "--defined-only", scratch / "plugin.so"}),
             !ContainsSubstring(" _ZN7gpushim") && !ContainsSubstring(" u "));
}

TEST_CASE("a static program is told that it cannot search for a driver") {
  Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  const std::string source = scratch.write("main.c", R"(#include <gpushim/cuda.h>
    #include <stdio.h>
    int main(void) {
      printf("%d\n", cuInit(0));
      printf("%d\n%s\n", gpushim_status(gpushim_lib_cuda()), gpushim_error(gpushim_lib_cuda()));
    })");
  const std::string kind = GENERATE("-static", "-static-pie");
  succeed(Words{"gcc", kind, source, "-o", scratch / "main"} + our_headers() +
          shim_archives("cuda13"));
  CHECK_THAT(succeed({scratch / "main"}, {"LD_LIBRARY_PATH=" + scratch / ""}),
             Catch::Matchers::StartsWith(no_device + "\n" + cause(GPUSHIM_STATIC_PROGRAM) + "\n") &&
                 ContainsSubstring("Link the program dynamically"));
}

TEST_CASE("a 32-bit target is refused at compile time") {
  Scratch scratch;
  const std::string triple =
      GENERATE("i686-linux-gnu", "x86_64-linux-gnux32", "i686-pc-windows-msvc");
  const Result result = run(compiler("clang", "c11") + our_headers() +
                            Words{"--target=" + triple, "-fsyntax-only",
                                  scratch.write("main.c", "#include <gpushim/cuda_loader.h>\n")});
  CHECK(result.status != 0);
  CHECK_THAT(result.err, ContainsSubstring("gpushim supports only 64-bit targets"));
}

}  // namespace gpushim::test
