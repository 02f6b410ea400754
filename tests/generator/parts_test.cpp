// The generated headers keep the vendor's files apart, and can use another binding's.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "generator/tiny_api.hpp"
#include "support/config.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

void compiles(const std::string& source, const Words& options) {
  Scratch scratch;
  for (const char* standard : {"c11", "c++17"})
    succeed(compiler("gcc", standard) + strict + options +
            Words{"-fsyntax-only", scratch.write("use.c", source)});
}

// A library whose header takes HIP's streams, and whose spec says which binding has those.
struct UserOfHip {
  UserOfHip() {
    scratch.write("sdk/hip/hip_runtime_api.h", "typedef struct ihipStream_t *hipStream_t;\n");
    scratch.write("sdk/blas.h", "#include <hip/hip_runtime_api.h>\n" +
                                    in_c_linkage("int blas_set_stream(hipStream_t stream);\n"));
    const std::string spec = scratch.write("blas.toml", R"(format = 1
      api = "blas"
      uses = { "hip/hip_runtime_api.h" = "hip7" }
      header = [{ includes = ["blas.h"] }]
      library = { name = "libblas_for_tests.so.1" }
      failure = { value = "3" }
    )");
    REQUIRE(generator({"generate", spec, "--sdk", scratch / "sdk", "--out", folder}).status == 0);
  }

  Scratch scratch;
  const std::string folder = scratch / "bindings/blas";
};

}  // namespace

TEST_CASE("a foreign include stays below the declarations that it needs, and outside extern C") {
  TinyApi tiny("#include <status.h>\ntypedef unsigned old_ptr;\n#include <meta.h>\n" +
               in_c_linkage("tiny_status tiny_f(old_ptr);\n"));
  tiny.scratch.write(tiny.sdk + "/include/meta.h",
                     "typedef struct { old_ptr p; } call_params;\n#ifdef __cplusplus\ntemplate "
                     "<class> struct traits;\n#endif\n");
  compiles("#include <gpushim/tiny.h>\ncall_params params;\n",
           tiny.subject().our_options() + Words{"-idirafter", tiny.sdk + "/include"});
}

TEST_CASE("a file that repeats another's typedef has it under its own name too") {
  TinyApi tiny("#ifndef HAS_ID\n#define HAS_ID\ntypedef int tiny_id;\n#endif\n" +
               in_c_linkage("int tiny_close(tiny_id id);\n"));
  tiny.scratch.write(tiny.sdk + "/include/status.h",
                     "#ifndef HAS_ID\n#define HAS_ID\ntypedef int tiny_id;\n#endif\ntypedef enum { "
                     "TINY_OK, TINY_ABSENT } tiny_status;\n");
  tiny.scratch.write(
      tiny.spec, gen::replace_all(TinyApi::usual_spec(), "success =", "value = \"-1\", success ="));
  compiles("#include <tiny.h>\nint f(tiny_id id) { return tiny_close(id); }\n",
           tiny.subject().our_options());
}

TEST_CASE("a binding uses another's types with no SDK, in either order") {
  const UserOfHip blas;
  const std::string includes = GENERATE("#include <gpushim/blas.h>\n#include <gpushim/hip.h>\n",
                                        "#include <gpushim/hip.h>\n#include <gpushim/blas.h>\n");
  compiles(includes +
               "int f(hipStream_t stream) { return blas_set_stream(stream) + "
               "(int)hipStreamSynchronize(stream); }\n",
           our_headers() + Words{"-I", blas.folder + "/include"});
}

TEST_CASE("a program that uses another binding's types builds and links none of its code",
          "[slow]") {
  UserOfHip blas;
  blas.scratch.write("main.c",
                     "#include <gpushim/blas.h>\nint main(void) { return "
                     "blas_set_stream(hipStreamPerThread) != 3; }\n");
  blas.scratch.write(
      "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.22)\nproject(user C CXX)\nadd_subdirectory(\"" +
          config::source.string() +
          "\" gpushim)\nadd_executable(main main.c)\ntarget_link_libraries(main gpushim::blas)\n");
  const std::string build = blas.scratch / "build";
  succeed({"cmake", "-GNinja", "-S", blas.scratch / "", "-B", build,
           "-DGPUSHIM_REGENERATED=" + blas.scratch / "bindings"});
  CHECK_THAT(succeed({"cmake", "--build", build}),
             ContainsSubstring("gpushim_blas") && !ContainsSubstring("gpushim_hip7"));
  succeed({build + "/main"});
}

TEST_CASE("a bundle puts a used binding first, and says so if it is missing") {
  UserOfHip blas;
  const std::string out = blas.scratch / "bundle";
  CHECK_THAT(generator({"bundle", blas.folder, "--out", out}).err,
             ContainsSubstring("blas uses the types of hip7"));
  REQUIRE(generator({"bundle", blas.folder, "hip", "--out", out}).status == 0);
  compiles(
      "#include \"gpushim.h\"\nint f(hipStream_t stream) { return blas_set_stream(stream); }\n",
      {"-I", out});
}

}  // namespace gpushim::test
