// The shims as shared libraries.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/answers.hpp"
#include "support/config.hpp"
#include "support/consumer.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/subject.hpp"
#include "support/toolchain.hpp"
#include "support/trace_lines.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

namespace {

std::string shared_shim(const std::string& binding) {
  return config::archives / "shared" / ("libgpushim_" + binding + ".so");
}

}  // namespace

TEST_CASE(
    "a shared shim needs only libc, and exports the static one's functions and the loader's") {
  const std::string binding = GENERATE(from_range(chosen_bindings()));
  CAPTURE(binding);
  CHECK(needed_libraries(shared_shim(binding)) == Words{"[libc.so.6]"});
  std::set<std::string> exported = symbols({"--dynamic", "--defined-only", shared_shim(binding)});
  CHECK(exported.contains("gpushim_set_path"));
  CHECK(exported.contains("gpushim_lib_" + binding));
  std::erase_if(exported,
                [](const std::string& name) { return name.find("gpushim") != std::string::npos; });
  const Scratch scratch;
  succeed({"ar", "x", "--output", scratch.path(),
           config::archives / ("libgpushim_" + binding + ".a"), "shim.cpp.o"});
  CHECK(exported == symbols({"--extern-only", "--defined-only", scratch / "shim.cpp.o"}));
}

TEST_CASE("a program and its libraries share one path, one handler and one trace", "[slow]") {
  const Consumer consumer("drop_in");
  consumer.build("shared", {"-DCMAKE_PREFIX_PATH=" + consumer.install()});
  const std::string absent = answers::no_device;
  CHECK(lines_of(succeed({consumer.built("main"), "/nowhere"})) ==
        Words{absent, absent, absent, "3 failures"});
  const std::string reached = answers::reached("cuInit");
  const Result result =
      run({consumer.built("main"), fake_library(consumer.scratch / "libcuda.so.1")},
          {"GPUSHIM_TRACE=1"});
  CHECK(lines_of(result.out) == Words{reached, reached, reached, "0 failures"});
  Words calls = traced_calls(result.err);
  for (std::string& call : calls) call.erase(call.find(" = "));
  CHECK(calls == Words{"cuInit(Flags=0)", "cuInit(Flags=0x1)", "cuInit(Flags=0x2)"});
}

TEST_CASE("AMD's libraries call their own exports, and not the shared shims beside them",
          "[slow]") {
  Scratch scratch;
  const std::string source = scratch.write("compile.c", R"(#include <gpushim/hiprtc.h>
int main(void) {
  hiprtcProgram program;
  const char* option = "--offload-arch=gfx90a";
  hiprtcCreateProgram(&program, "__global__ void kernel() {}", "kernel.hip", 0, NULL, NULL);
  return hiprtcCompileProgram(program, 1, &option);
})");
  succeed(Words{"gcc", "-DGPUSHIM_SHARED", source, "-o", scratch / "compile", "-Wl,--no-as-needed",
                shared_shim("hiprtc7"), shared_shim("hip7"), shared_shim("comgr3"),
                "-Wl,-rpath," + (config::archives / "shared").string()} +
          our_headers());
  const Result result =
      run({config::source / "tests/vendor/with-rocm", sdk("rocm-7.2.4"), scratch / "compile"},
          {"GPUSHIM_TRACE=1"});
  INFO(result.err);
  CHECK(result.status == 0);
  CHECK(traced_calls(result.err).size() == 2);
}

TEST_CASE("a library with no symbol versions still works when it calls its own exports") {
  Scratch scratch;
  const std::string driver = scratch.write("driver.c", R"(
int cuDriverGetVersion(int* version) { return *version = 13000, 0; }
int cuDeviceGetCount(int* count) { return *count = 7, 0; }
int cuInit(unsigned flags) { int count = 0; cuDeviceGetCount(&count); return count; }
)");
  succeed({"gcc", "-shared", "-fPIC", driver, "-o", scratch / "libcuda.so.1"});
  succeed({"gcc",
           scratch.write("main.c", "int cuInit(unsigned);\nint main(void) { return cuInit(0); }\n"),
           shared_shim("cuda13"), "-Wl,-rpath," + (config::archives / "shared").string(), "-o",
           scratch / "main"});
  CHECK(run({scratch / "main"}, {"GPUSHIM_CUDA_PATH=" + scratch.path().string()}).status == 7);
  // Someone may link the vendor's file name to the shim, which must then not call itself.
  CHECK(run({scratch / "main"}, {"GPUSHIM_CUDA_PATH=" + shared_shim("cuda13")}).status ==
        std::stoi(answers::no_device));
}

TEST_CASE("the example runs an OpenCL kernel from Python's ctypes, or says why it cannot") {
  const Words example{"python3", config::source / "examples/opencl_ctypes.py",
                      shared_shim("opencl3")};
  CHECK(succeed(example) == "1 4 9 16\n");
  const Result result = run(example, no_libraries());
  CHECK(result.status == 1);
  CHECK_THAT(result.err, ContainsSubstring("Install an OpenCL ICD loader"));
}

}  // namespace gpushim::test
