#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "generator/tiny_api.hpp"
#include "support/answers.hpp"
#include "support/config.hpp"
#include "support/consumer.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/target.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

namespace {

void bundle(const Words& arguments, const Consumer& consumer) {
  const Result result = generator(Words{"bundle", "--out", consumer.source("bundle")} + arguments);
  REQUIRE(result.err == "");
}

// Returns the path of the object file.
std::string compile_bundle(const Consumer& consumer, const std::string& family,
                           const Words& options = {}) {
  succeed(compiler(family, "c++17") + strict + options +
          Words{"-fno-exceptions", "-c", consumer.source("bundle/gpushim.cpp"), "-o",
                consumer.scratch / "gpushim.o"});
  return consumer.scratch / "gpushim.o";
}

}  // namespace

TEST_CASE("a bundle is two files that need only the C library, and compile a kernel with NVRTC",
          "[slow]") {
  const Words settings{"GPUSHIM_NVRTC_PATH=" + libraries_of("cuda-13.2").string(),
                       "GPUSHIM_DISABLE=cuda"};
  const Consumer consumer;
  bundle({"cuda", "nvrtc"}, consumer);
  CHECK(snapshot(consumer.source("bundle")).size() == 3);
  const std::string program = consumer.scratch / "main";
  succeed(Words{"gcc", "-std=c99", consumer.source("bundle/main.c"),
                compile_bundle(consumer, "gcc"), "-o", program} +
          strict);
  CHECK(needed_libraries(program) == Words{"[libc.so.6]"});
  CHECK(lines_of(succeed({program}, settings)) ==
        Words{"cuInit: " + no_device, "nvrtcCompileProgram: " + success});
}

TEST_CASE(
    "a narrowed bundle keeps the listed functions in each of their variants, also under link-time "
    "optimisation",
    "[cross][slow]") {
  Consumer consumer;
  bundle(
      {"cuda12", "nvrtc", "--only",
       consumer.scratch.write(
           "list", "cuInit\r\ncuMemcpyHtoD # Aliased.\r\nnvrtc?reateProgram, nvrtcCompileProgram")},
      consumer);
  std::set<std::string> defined =
      symbols({"--defined-only", "--extern-only", compile_bundle(consumer, "gcc")});
  std::erase_if(defined, [](const std::string& name) {
    return !name.starts_with("cuMem") && !name.starts_with("nvrtcC");
  });
  CHECK(defined == std::set<std::string>{"cuMemcpyHtoD", "cuMemcpyHtoD_v2", "cuMemcpyHtoD_v2_ptds",
                                         "nvrtcCompileProgram", "nvrtcCreateProgram"});
  CHECK_THAT(read(consumer.source("bundle/gpushim.h")), !ContainsSubstring("cuMemAlloc_v2("));
  const std::string program = consumer.scratch / "main";
  succeed(Words{target().cc, "-O2", "-flto", consumer.source("bundle/main.c"),
                compile_bundle(consumer, "gcc", {"-O2", "-flto"})} +
          target().program_options(program));
  CHECK(target().succeed(
            {program}, {"GPUSHIM_DISABLE=nvrtc",
                        "GPUSHIM_CUDA_PATH=" + fake_library(consumer.scratch / "libcuda.so.1")}) ==
        "cuInit: " + reached("cuInit") + "\nnvrtcCompileProgram: " + nvrtc_internal_error + "\n");
}

TEST_CASE("a narrowed bundle of the CUDA runtime keeps what its overloads call", "[slow]") {
  Consumer consumer;
  bundle({"cudart", "--only", consumer.scratch.write("list", "cudaFree")}, consumer);
  const std::string source =
      consumer.scratch.write(consumer.source("bundle/main.cpp"), R"(#include "gpushim.h"
int main() {
  float* memory = nullptr;
  return cudaMalloc(&memory, 4) + gpushim::cudart::cudaMallocAsync(&memory, 4, cudaStream_t());
})");
  succeed(compiler("gcc", "c++17") + strict +
          Words{"-DCUDA_API_PER_THREAD_DEFAULT_STREAM", source, "-xnone",
                compile_bundle(consumer, "gcc", {}), "-o", consumer.scratch / "main"});
  CHECK(run({consumer.scratch / "main"}, no_libraries()).status == 2 * std::stoi(no_device));
}

TEST_CASE("a bundle of cuBLAS gets its half types from either major of the runtime", "[slow]") {
  Consumer consumer;
  CHECK_THAT(generator({"bundle", "cublas", "--out", consumer.source("bundle")}).err,
             ContainsSubstring("cublas13 uses the types of cudart12 or cudart13"));
  bundle({"cublas", GENERATE("cudart12", "cudart13"), "--only",
          consumer.scratch.write("list", "cublasHgemm")},
         consumer);
  const std::string source =
      consumer.scratch.write(consumer.source("bundle/main.cpp"), R"(#include "gpushim.h"
int main() {
  const __half one = 1;
  return cublasHgemm(nullptr, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, &one, 1, &one, 1, &one, nullptr, 1);
})");
  succeed(
      compiler("gcc", "c++17") + strict +
      Words{source, "-xnone", compile_bundle(consumer, "gcc"), "-o", consumer.scratch / "main"});
  CHECK(run({consumer.scratch / "main"}, no_libraries()).status == 1);
}

TEST_CASE("every API and a binding of the user's go into one bundle, whole or narrowed", "[slow]") {
  const bool narrowed = GENERATE(false, true);
  Consumer consumer;
  const std::string own = consumer.scratch / "own";
  REQUIRE(generator({"bind", consumer.source("own_binding/counter.h"), "--name", "counter",
                     "--library", "libcounter.so", "--on-failure", "-1", "--out", own})
              .status == 0);
  const Words only{"--only",
                   consumer.scratch.write("list", "cuInit hipInit clFinish nvJitLinkComplete")};
  bundle(apis_without("cudart") + Words{own} + (narrowed ? only : Words{}), consumer);
  const std::string source =
      consumer.scratch.write(consumer.source("bundle/main.cpp"), R"(#include "gpushim.h"
#include <cstdio>
int main() {
  std::printf("cuInit: %s\n", gpushim::cuda::name(cuInit(0)));
  std::printf("hipInit: %d\n", gpushim::hip::hipInit(0));
  std::printf("clFinish: %d\n", clFinish(nullptr));
  std::printf("nvJitLinkComplete: %d\n", nvJitLinkComplete(nullptr));
  std::printf("counter_next: %d\n", counter_next());
})");
  succeed(compiler("clang", "c++20") + strict +
          Words{source, "-xnone",
                compile_bundle(consumer, narrowed ? "gcc" : "clang",
                               {narrowed ? "-DGPUSHIM_TRACING" : "-UGPUSHIM_TRACING"}),
                "-o", consumer.scratch / "main"});
  const Words results{"cuInit: CUDA_ERROR_NO_DEVICE", "hipInit: " + no_device,
                      "clFinish: " + cl_invalid_operation,
                      "nvJitLinkComplete: " + nvjitlink_internal_error, "counter_next: -1"};
  CHECK(lines_of(succeed({consumer.scratch / "main"}, no_libraries())) == results);
  CHECK(lines_of(run({consumer.scratch / "main"}, no_libraries() + Words{"GPUSHIM_TRACE=1"}).err)
            .size() == (narrowed ? results.size() : 0));
}

TEST_CASE("a bundle's loader functions go beside the vendor's own header") {
  const Words vendors = Subject("cuda13").vendor_options();
  Consumer consumer;
  bundle({"cuda"}, consumer);
  const std::string source = consumer.scratch.write(
      consumer.source("bundle/beside.c"),
      "#include <cuda.h>\n#define GPUSHIM_LOADER_ONLY\n#include \"gpushim.h\"\nint f(void) { "
      "return gpushim_load(gpushim_lib_cuda()); }\n");
  succeed(compiler("gcc", "c11") + strict + vendors + Words{"-fsyntax-only", source});
}

TEST_CASE("a bundle that cannot be made is refused with the cause, and nothing is written") {
  Scratch scratch;
  const std::map<std::string, Words> attempts{
      {"cdua is not a binding's folder, an API, or one of: amdsmi27, comgr2", {"cdua"}},
      {"cuda13 and cuda12 define the same symbols", {"cuda", "cuda12"}},
      {"matches cuInti", {"cuda", "--only", scratch.write("misspelt", "cuInit cuInti")}},
      {"lists no function", {"cuda", "--only", scratch.write("empty", "# Nothing.\n")}},
      {"name their folder with --from", {"cuda", "--from", scratch.path()}}};
  for (const auto& [complaint, arguments] : attempts) {
    CHECK_THAT(generator(Words{"bundle", "--out", scratch / "out"} + arguments).err,
               ContainsSubstring(complaint));
    CHECK_FALSE(fs::exists(scratch / "out"));
  }
}

}  // namespace gpushim::test
