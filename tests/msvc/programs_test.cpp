// Runs the programs of project/, which cl.exe has compiled.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "msvc/msvc.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"
#include "support/target.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

namespace {

// Without MSVC this skips the test, which it cannot do from inside a CHECK.
struct Built {
  [[nodiscard]] std::string program(const std::string& name) const { return build / "bin" / name; }

  const fs::path build = built_with_msvc();
};

// The functions that a trace shows, in its order.
Words functions_in(const std::string& trace) {
  Words functions;
  for (const std::string& line : lines_of(trace))
    functions.push_back(line.substr(0, line.find('(')));
  return functions;
}

}  // namespace

TEST_CASE_METHOD(Built, "with MSVC, a program starts without a driver and says why",
                 "[.][windows]") {
  const Result result = target().run({program("cpu_fallback")}, no_libraries());
  CHECK(result.out == "CPU: 1 4 9 16\n");
  CHECK_THAT(result.err, ContainsSubstring("GPUSHIM_CUDA_PATH"));
}

TEST_CASE_METHOD(Built, "with MSVC, no code of a binding or of the runtime runs at start-up",
                 "[.][windows]") {
  Words initialised;
  for (const fs::path& file : fs::recursive_directory_iterator(build / "gpushim")) {
    if (file.extension() == ".obj" && read(file).find(".CRT$XC") != std::string::npos &&
        file.string().find("/compute/") == std::string::npos &&
        file.string().find("/examples/") == std::string::npos)
      initialised.push_back(file.filename());
  }
  REQUIRE_FALSE(initialised.empty());
  std::erase(initialised, "trace.cpp.obj");
  CHECK(initialised == Words{});
}

TEST_CASE_METHOD(Built, "with MSVC and /EHsc, a failure handler's exception is caught",
                 "[.][windows]") {
  CHECK(lines_of(target().succeed({program("throwing")}, no_libraries())) ==
        Words{"around the C function: cuInit", "around the wrapper: cuInit"});
}

TEST_CASE_METHOD(Built, "with MSVC, enumerators, macros and type names mean what they should",
                 "[.][windows]") {
  CHECK(lines_of(target().succeed({program("values")})) ==
        Words{"CU_COREDUMP_LOG_ONLY", "NVML_CLOCK_LIMIT_ID_TDP", "alignment: 32",
              "infinity and NaN: 1", "unsigned long long const *"});
}

TEST_CASE_METHOD(Built, "with MSVC, the tracer logs calls before main, in it and after it",
                 "[.][windows]") {
  const std::string traced = program("traced");
  const Scratch scratch;
  const Result result = target().run(
      {traced}, {"GPUSHIM_TRACE=1", "GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1")});
  CHECK(result.status == 0);
  CHECK(functions_in(result.err) == Words{"cuInit", "cuDriverGetVersion", "cuCtxSynchronize"});
  CHECK_THAT(result.err, ContainsSubstring("12040) = CUDA_SUCCESS"));
}

TEST_CASE_METHOD(Built, "with MSVC, overrides work from C and from C++", "[.][windows]") {
  CHECK(lines_of(target().succeed({program("overridden")}, no_libraries())) ==
        Words{"add_one: 101", "add_one and add_ten: 111", "add_ten: 110", "none: " + no_device,
              "nvJitLinkComplete: " + success});
  CHECK(target().succeed({program("out_of_memory")}, no_libraries()) ==
        "CUDA_ERROR_OUT_OF_MEMORY after 3 allocations, and 0 are left\n");
}

TEST_CASE_METHOD(Built, "with MSVC, a bundle calls a library and traces the call", "[.][windows]") {
  const std::string bundled = program("bundled");
  const Scratch scratch;
  const Result result =
      target().run({bundled}, {"GPUSHIM_TRACE=1", "GPUSHIM_DISABLE=nvrtc",
                               "GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1")});
  CHECK(lines_of(result.out) ==
        Words{"cuInit: " + reached("cuInit"), "nvrtcCompileProgram: " + nvrtc_internal_error});
  CHECK_THAT(result.err, ContainsSubstring("cuInit(Flags=0"));
}

TEST_CASE_METHOD(Built, "with MSVC, a user's own binding calls its library", "[.][windows]") {
  CHECK(lines_of(target().succeed({program("own")})) ==
        Words{"3 4", "42", "16", "mask_all limit_lowest"});
}

TEST_CASE_METHOD(Built, "with MSVC, a variadic function has no C shim, and the link says so",
                 "[.][windows]") {
  Scratch scratch;
  const std::string source = scratch.write(
      "main.c", "#include <gpushim/shapes.h>\nint main(void) { return total(0) + !pick(0); }\n");
  const Result result =
      cl(our_headers() + Words{"-I", build / "gpushim-shapes/include", source,
                               build / "lib/shapes.lib", build / "lib/shapes_cxx.lib",
                               build / "lib/gpushim_runtime.lib"},
         scratch.path());
  CHECK_THAT(result.out, ContainsSubstring("unresolved external symbol total") &&
                             ContainsSubstring("1 unresolved externals"));
}

TEST_CASE_METHOD(Built, "with MSVC, a call that another major's shim would get wrong is warned of",
                 "[.][windows]") {
  Scratch scratch;
  const std::string source = scratch.write("main.c", R"(#include <gpushim/comgr3.h>
void set(amd_comgr_action_info_t info) { amd_comgr_action_info_set_language(info, AMD_COMGR_LANGUAGE_HIP); }
)");
  const Words command = our_headers() + Words{"/W3", "/Zs", source};
  CHECK(cl(command + Words{"-DGPUSHIM_COMGR_SHIM=3"}, scratch.path()).out == "main.c\n");
  CHECK_THAT(cl(command + Words{"-DGPUSHIM_COMGR_SHIM=2"}, scratch.path()).out,
             ContainsSubstring("the shim of another major"));
}

TEST_CASE_METHOD(Built, "with MSVC, the compute layer runs a kernel through Wine's OpenCL.dll",
                 "[.][windows]") {
  CHECK(target().succeed({program("pick_backend"), "OpenCL"}) == "OpenCL: 1 4 9 16\n");
}

}  // namespace gpushim::test
