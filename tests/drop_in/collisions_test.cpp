// Names and symbols that gpushim might share with its host, or with another copy of itself.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "drop_in/sdk.hpp"
#include "support/answers.hpp"
#include "support/consumer.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/subject.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("a program may name a global after an OpenCL extension, and call another") {
  Scratch scratch;
  const std::string pointers =
      scratch.write("pointers.c", "void *clCreateCommandBufferKHR, *clGetGLContextInfoKHR;\n");
  const std::string program = scratch.write("main.c", R"(#include <stdio.h>
extern void *clCreateCommandBufferKHR, *clGetGLContextInfoKHR;
int clFinish(void*), clRetainDeviceEXT(void*), CALLED(void*);
int main(void) {
  printf("%d %d %d", clFinish(NULL), clRetainDeviceEXT(NULL), CALLED(NULL));
  printf(" %d\n", !clCreateCommandBufferKHR && !clGetGLContextInfoKHR);
})");
  const std::string failed = answers::cl_invalid_operation;
  const std::string called = GENERATE("clFlush", "clTerminateContextKHR");
  succeed(under_sdk() + Words{"gcc", "-DCALLED=" + called, program, pointers, "-lOpenCL", "-o",
                              scratch / "main"});
  CHECK(succeed({scratch / "main"}, no_libraries()) ==
        failed + " " + failed + " " + failed + " 1\n");
}

TEST_CASE("a shared library's pointer for an OpenCL extension stays the one that its user sees") {
  Scratch scratch;
  succeed({"gcc", "-shared", "-fPIC",
           scratch.write("pointer.c", "long clCreateCommandBufferKHR = 7;\n"), "-o",
           scratch / "libpointer.so"});
  const std::string program =
      scratch.write("main.c",
                    "extern long clCreateCommandBufferKHR;\nint clFinish(void*);\nint main(void) { "
                    "clFinish(0); return (int)clCreateCommandBufferKHR; }\n");
  succeed(under_sdk() +
          Words{"gcc", program, scratch / "libpointer.so", "-lOpenCL", "-o", scratch / "main"});
  CHECK(run({scratch / "main"}, no_libraries()).status == 7);
}

TEST_CASE("with one macro, a program can have its own float4 beside HIP") {
  const std::string binding = GENERATE("hip6", "hip7");
  Scratch scratch;
  const Words source{"-fsyntax-only",
                     scratch.write("own.c", R"(typedef struct { double own; } float4, int2;
#include <hip/hip_runtime.h>
#ifdef __cplusplus
#include <gpushim/)" + binding + R"(.hpp>
#endif
int make_float4;
hipError_t fill(void) { return hipMemset(NULL, make_float4, sizeof(float4)); }
)")};
  for (const char* standard : {"c99", "c++17"}) {
    const Words command = compiler("gcc", standard) + strict + our_headers() +
                          Words{"-I", config::source / "generated" / binding / "vendor"} + source;
    CHECK(run(command).status != 0);
    succeed(command + Words{"-DGPUSHIM_HIP_NO_VECTOR_TYPES"});
  }
}

TEST_CASE("two dependencies may each bring gpushim, vendored or installed", "[slow]") {
  const std::string first = GENERATE("vendored", "installed");
  const std::string second = GENERATE("vendored", "installed");
  CAPTURE(first, second);
  const Consumer consumer("drop_in");
  consumer.build("two_copies", {"-DFIRST=" + first, "-DSECOND=" + second,
                                "-DGPUSHIM_SOURCE=" + config::source.string(),
                                "-DCMAKE_PREFIX_PATH=" + consumer.install()});
  CHECK(succeed({consumer.built("main")}, no_libraries()) ==
        answers::nvrtc_internal_error + " " + answers::nvrtc_internal_error + "\n");
}

TEST_CASE("two majors of one shim fail to link, unless each is in a shared library of its own",
          "[slow]") {
  const std::string kind = GENERATE("STATIC", "SHARED");
  const std::string suffix = GENERATE("", "_shared");
  CAPTURE(kind, suffix);
  Consumer consumer("drop_in");
  REQUIRE(consumer
              .configure("two_majors", {"-DKIND=" + kind, "-DSUFFIX=" + suffix,
                                        "-DCMAKE_PREFIX_PATH=" + consumer.install()})
              .status == 0);
  const Result built = run({config::cmake, "--build", consumer.built("")});
  if (kind == "STATIC") {
    CHECK_THAT(built.out, ContainsSubstring("gpushim_can_link_only_one_major_of_comgr"));
    CHECK(built.status != 0);
    return;
  }
  INFO(built.out);
  const std::string source =
      consumer.scratch.write("comgr.c",
                             "void amd_comgr_get_version(long* major, long* minor) { *major = "
                             "MAJOR, *minor = 0; }\nvoid amd_comgr_do_action(void) {}\n");
  for (const std::string major : {"2", "3"}) {
    const std::string name = "libamd_comgr.so." + major;
    succeed({"gcc", "-shared", "-fPIC", "-DMAJOR=" + major, source, "-Wl,-soname," + name, "-o",
             consumer.scratch / name});
  }
  CHECK(succeed({consumer.built("main")},
                {"GPUSHIM_COMGR_PATH=" + consumer.scratch.path().string()}) == "2 3\n");
}

TEST_CASE("with no CMake, our headers and pkg-config keep two majors apart") {
  Consumer consumer("drop_in");
  Words command = Words{"gcc", "-shared", "-o", consumer.scratch / "both.so"} + our_headers();
  for (const std::string major : {"2", "3"})
    command.push_back(consumer.scratch.write(
        major + ".c", "#include <gpushim/comgr" + major + ".h>\nvoid use" + major +
                          "(size_t* n) { amd_comgr_get_version(n, n); }\n"));
  CHECK_THAT(run(command + Words{"-fPIC"} + shim_archives("comgr2") + shim_archives("comgr3")).err,
             ContainsSubstring("gpushim_can_link_only_one_major_of_comgr"));

  const std::string suffix = GENERATE("", "-shared");
  const Words libraries =
      words_of(succeed({"pkg-config", "--libs", "gpushim-hip6" + suffix, "gpushim-hip" + suffix},
                       {"PKG_CONFIG_LIBDIR=" + consumer.install() + "/lib/pkgconfig"}));
  CHECK_THAT(run(Words{"gcc", "-shared", "-o", consumer.scratch / "both.so"} + libraries).err,
             ContainsSubstring("gpushim_can_link_only_one_major_of_hip"));
}

TEST_CASE("a user's own binding with the name of a later API wins in that user's project",
          "[slow]") {
  const std::string route = GENERATE("vendored", "installed");
  CAPTURE(route);
  Consumer consumer("drop_in");
  consumer.scratch.write(consumer.source("own/cublas_api.h"), "int my_product(void);\n");
  // Ours defines this symbol too.
  consumer.scratch.write(consumer.source("own/cufft_api.h"), "int cufftDestroy(int plan);\n");
  consumer.scratch.write(consumer.source("own/main.c"), R"(#include <gpushim/cublas.h>
#include <gpushim/cufft.h>
#include <stddef.h>
size_t cublasLtGetVersion(void);
int main(void) {
  return my_product() + cufftDestroy(0) + gpushim_load(gpushim_lib_cublas()) +
         gpushim_load(gpushim_lib_cufft()) + (int)cublasLtGetVersion();
})");
  consumer.scratch.write(consumer.source("own/CMakeLists.txt"),
                         R"(cmake_minimum_required(VERSION 3.22)
project(own LANGUAGES C CXX)
add_executable(main main.c)
# Our cuBLASLt comes first, and brings the folder of our gpushim/cublas.h.
target_link_libraries(main gpushim::cublaslt gpushim::cufft)
if(GPUSHIM_SOURCE)
  set(GPUSHIM_REGENERATED "${PROJECT_SOURCE_DIR}/before" CACHE PATH "")
  set(GPUSHIM_BUILD_SDK ON CACHE BOOL "")
  set(GPUSHIM_VENDOR_TARGETS ON)
  add_subdirectory("${GPUSHIM_SOURCE}" gpushim EXCLUDE_FROM_ALL)
  target_link_libraries(main gpushim::cublas)
else()
  find_package(gpushim CONFIG REQUIRED)
  gpushim_add_binding(cublas NAME cublas HEADERS cublas_api.h LIBRARIES libmine.so ON_FAILURE 5)
  target_link_libraries(main cublas)
endif()
include(after/cufft/binding.cmake)
)");
  for (const auto& [name, failure, folder] :
       {std::tuple{"cublas", "5", "before/"}, {"cufft", "20", "after/"}}) {
    REQUIRE(generator({"bind", consumer.source("own/") + name + "_api.h", "--name", name,
                       "--library", "libmine.so", "--on-failure", failure, "--out",
                       consumer.source("own/") + folder + name})
                .status == 0);
  }
  consumer.build("own", {route == "vendored" ? "-DGPUSHIM_SOURCE=" + config::source.string()
                                             : "-DCMAKE_PREFIX_PATH=" + consumer.install()});
  CHECK(run({consumer.built("main")}, no_libraries()).status == 25);
}

}  // namespace gpushim::test
