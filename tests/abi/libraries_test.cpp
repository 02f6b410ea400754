// What is particular to the libraries that build on CUDA and HIP.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/subject.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

// Builds a program with the binding's shim and the tracer, and runs it.
Result run_program(const std::string& binding, const std::string& standard, const std::string& text,
                   const Words& environment) {
  Scratch scratch;
  succeed(compiler("gcc", standard) + strict + our_headers() +
          Words{"-I", config::source / "generated" / binding / "vendor",
                scratch.write("main.c", "#include <stdio.h>\n" + text), "-o", scratch / "main",
                "-Wl,-u,gpushim_detail_tracer,-u,gpushim_" + binding + "_tracing",
                "-lgpushim_trace"} +
          shim_archives(binding));
  return run({scratch / "main"}, environment);
}

}  // namespace

TEST_CASE("the libraries take their types from the older major, where a program uses that") {
  const auto [older, choice, apis] = GENERATE(table<std::string, std::string, Words>(
      {{"cudart12",
        "-DGPUSHIM_CUDART_SHIM=12",
        {"cublaslt", "cufft", "curand", "cusolver", "cusparse", "cudnn", "nccl"}},
       {"cuda12", "-DGPUSHIM_CUDA_SHIM=12", {"cufile"}},
       {"hip6", "-DGPUSHIM_HIP_SHIM=6", {"hipblas", "hipfft", "rccl"}}}));
  const std::string base = "#include <gpushim/" + older + ".h>\n";
  std::string libraries;
  for (const std::string& api : apis) libraries += "#include <gpushim/" + api + ".h>\n";
  Scratch scratch;
  const Words check = strict + our_headers() + Words{"-fsyntax-only"};
  succeed(compiler("gcc", "c++17") + check + Words{scratch.write("first.c", base + libraries)});
  succeed(compiler("gcc", "c11") + check +
          Words{choice, scratch.write("last.c", libraries + base)});
}

TEST_CASE("a half-precision call compiles with no SDK, and check() names another API's status") {
  const Result result = run_program("cublaslt13", "c++17", R"(#include <gpushim/cublas.hpp>
#include <gpushim/cublaslt.hpp>
using Hgemm = decltype(cublasHgemm(nullptr, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, (__half*)nullptr,
                                   nullptr, 1, nullptr, 1, nullptr, nullptr, 1));
int main() try {
  printf("%g %g\n", double(__half(0.1f)), double(__nv_bfloat16(0.1f)));
  cublasLtMatmulPreferenceOpaque_t preference;
  gpushim::cublaslt::check(gpushim::cublaslt::cublasLtMatmulPreferenceInit(&preference));
} catch (const gpushim::Error& error) {
  puts(error.what());
})",
                                    no_libraries());
  CHECK_THAT(result.out, Catch::Matchers::StartsWith("0.0999756 0.100098\n") &&
                             Catch::Matchers::ContainsSubstring("CUBLAS_STATUS_NOT_INITIALIZED"));
}

TEST_CASE("cuBLAS's first API has its own signatures under its own file name") {
  const std::string header = GENERATE("cublas.h", "gpushim/cublas_legacy.h");
  const Result result = run_program("cublas13", "c99", "#include <" + header + R"(>
int main(void) {
  const cublasStatus started = cublasInit();
  const float product = cublasSdot(0, NULL, 1, NULL, 1);
  printf("%s %g %d\n", cublasGetStatusName(started), product, cublasGetError());
})",
                                    no_libraries());
  CHECK(result.out == "CUBLAS_STATUS_NOT_INITIALIZED 0 1\n");
}

TEST_CASE("cuFile's status, which is inside a struct, is named, checked and traced") {
  const Result result = run_program("cufile1", "c++17", R"(#include <gpushim/cufile.hpp>
int main() try {
  const int got = int(cuFileRead(nullptr, nullptr, 1, 0, 0));
  printf("%d %s\n", IS_CUFILE_ERR(got), CUFILE_ERRSTR(got));
  gpushim::cufile::check(cuFileDriverOpen());
} catch (const gpushim::Error& error) {
  printf("%d\n", error.code());
})",
                                    no_libraries() + Words{"GPUSHIM_TRACE=errors"});
  CHECK(result.out == "1 CU_FILE_DRIVER_NOT_INITIALIZED\n5001\n");
  CHECK_THAT(result.err, Catch::Matchers::ContainsSubstring(
                             "cuFileDriverOpen() = CU_FILE_DRIVER_NOT_INITIALIZED"));
}

TEST_CASE("CUDA 12's stubs of the maths libraries are known for stubs, and not for a wrong major") {
  const std::string stubs = sdk("cuda-12.9") / "targets/x86_64-linux/lib/stubs";
  const std::string binding =
      GENERATE("cublas13", "cublaslt13", "cufft12", "curand10", "cusolver12", "cusparse12");
  const std::string library = "gpushim_lib_" + binding + "()";
  CAPTURE(binding);
  CHECK(run_program(binding, "c99",
                    "#include <gpushim/" + binding + "_loader.h>\nint main(void) { gpushim_load(" +
                        library + "); return gpushim_status(" + library + ") != GPUSHIM_STUB; }\n",
                    {"GPUSHIM_" + gen::upper(binding) + "_PATH=" + stubs})
            .status == 0);
}

TEST_CASE("CUPTI 12 is refused with the command that makes its binding, and that binding runs",
          "[slow]") {
  const fs::path toolkit = sdk("cuda-12.9");
  const Words environment{"GPUSHIM_CUPTI_PATH=" + (toolkit / "targets/x86_64-linux/lib").string()};
  const std::string program = R"(#include <cupti.h>
int main(void) {
  uint32_t version = 0;
  const CUptiResult status = cuptiGetVersion(&version);
  printf("%d %d %s", status, version == CUPTI_API_VERSION, gpushim_error(LIBRARY()));
})";
  CHECK_THAT(
      run_program("cupti13", "c11", "#define LIBRARY gpushim_lib_cupti13\n" + program, environment)
          .out,
      Catch::Matchers::StartsWith("15 0 ") &&
          Catch::Matchers::ContainsSubstring(
              "`gpushim-gen generate generator/specs/cupti.toml --sdk DIR --out cupti12`"));

  Scratch scratch;
  const fs::path made = scratch / "cupti12";
  REQUIRE(generator({"generate", spec_path("cupti"), "--sdk", toolkit, "--out", made}).err == "");
  succeed(compiler("gcc", "c++17") + our_headers() +
          Words{"-DLIBRARY=gpushim_lib_cupti12", "-I", made / "vendor", "-I", made / "include",
                scratch.write("main.cpp", "#include <stdio.h>\n" + program), made / "shim.cpp",
                made / "slots.cpp", "-o", scratch / "main", "-L", config::archives,
                "-lgpushim_runtime"});
  CHECK(succeed({scratch / "main"}, environment) == "0 1 ");
}

}  // namespace gpushim::test
