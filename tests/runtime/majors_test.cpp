// Headers of one major or minor with shims and libraries of another.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/answers.hpp"
#include "support/config.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

using namespace answers;

namespace {

using Catch::Matchers::ContainsSubstring;

std::string program(const std::string& name) {
  return config::source / "tests/runtime/programs" / name;
}

Result build(const std::string& text, const Words& options, const std::string& family = "gcc") {
  Scratch scratch;
  return run(compiler(family, "c++17") + our_headers() +
             Words{"-O2", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections",
                   scratch.write("main.cpp", text), "-o", scratch / "main"} +
             options);
}

// Configures a consumer's CMake project, whose one source links these targets.
Result configure_with(const std::string& targets, Scratch& scratch, const std::string& text) {
  scratch.write("main.c", text);
  scratch.write(
      "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.22)\nproject(user C)\nadd_subdirectory(\"" +
          config::source.string() +
          "\" gpushim)\nadd_executable(main main.c)\ntarget_link_libraries(main PRIVATE " +
          targets + ")\n");
  return run({config::cmake, "-GNinja", "-S", scratch.path(), "-B", scratch / "build"});
}

}  // namespace

TEST_CASE("a program with the vendor's headers of any minor links against the shim, and runs") {
  const auto [headers, libraries, lacking] =
      GENERATE(table<std::string, std::string, std::string>({{"12.0", "12.9", "COMPILERS"},
                                                             {"12.1", "12.9", "CUDA"},
                                                             {"12.4", "12.1", ""},
                                                             {"12.9", "12.1", ""},
                                                             {"13.0", "13.2", ""},
                                                             {"13.2", "13.2", ""}}));
  CAPTURE(headers, libraries);
  Scratch scratch;
  const std::string major = headers.substr(0, 2);
  const Words compile{"gcc", "-DWITHOUT_" + lacking, "-isystem",
                      sdk("cuda-" + headers) / "targets/x86_64-linux/include",
                      program("vendor_headers.c")};
  succeed(compile + Words{"-o", scratch / "main"} + shim_archives("cuda" + major) +
          shim_archives("nvrtc" + major) + shim_archives("nvjitlink" + major));
  const std::string folder = libraries_of("cuda-" + libraries);
  const std::string output = succeed(
      {scratch / "main"}, {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1"),
                           "GPUSHIM_NVRTC_PATH=" + folder, "GPUSHIM_NVJITLINK_PATH=" + folder});
  const Words from_driver{"cuInit: " + reached("cuInit")};
  const Words from_compilers{"nvrtcCreateProgram: " + success, "nvrtcCompileProgram: " + success,
                             "nvJitLinkCreate: " + success, "nvJitLinkComplete: " + success};
  CHECK(lines_of(output) == (lacking != "CUDA" ? from_driver : Words{}) +
                                (lacking != "COMPILERS" ? from_compilers : Words{}));

  // Every other function that those headers declare must have a shim too.
  std::set<std::string> shims;
  for (const char* api : {"cuda", "nvrtc", "nvjitlink"})
    shims.merge(
        symbols({"--defined-only", config::archives / ("libgpushim_" + (api + major) + ".a")}));
  for (const char* view : {"-DUNUSED", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"}) {
    succeed(compile + Words{view, "-fsyntax-only", "-aux-info", scratch / "functions"});
    Words lost;
    for (const std::string& line : lines_of(read(scratch / "functions"))) {
      if (line.find("/targets/") == std::string::npos ||
          line.find("*/ extern") == std::string::npos)
        continue;
      const std::size_t end = line.find(" (");
      const std::size_t start = line.find_last_of(" *", end - 1) + 1;
      if (!shims.contains(line.substr(start, end - start))) lost.push_back(line);
    }
    CHECK(lost == Words{});
  }
}

TEST_CASE(
    "a program with AMD's headers links against the shim, and runs on another minor's library") {
  const std::string libraries = libraries_of("rocm-6.3.3");
  Scratch scratch;
  const std::string source = scratch.write("main.c", R"(#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <stdio.h>
int main(void) {
  int version = 0;
  hiprtcProgram program;
  const int status = hipRuntimeGetVersion(&version) + hiprtcCreateProgram(&program, "int x;", "a.hip", 0, NULL, NULL);
  printf("status: %d\n", status);
  printf("headers: %d, %s\n", HIP_VERSION_MAJOR, HIP_VERSION_MINOR == 3 ? "minor 3" : "another minor");
  printf("library: %d.%d\n", version / 10000000, version / 100000 % 100);
})");
  succeed(Words{"gcc", "-D__HIP_PLATFORM_AMD__", "-isystem", sdk("rocm-6.4.3") / "usr/include",
                source, "-o", scratch / "main"} +
          shim_archives("hip6") + shim_archives("hiprtc6"));
  // hipRTC is found beside HIP.
  CHECK(lines_of(succeed({scratch / "main"}, {"GPUSHIM_HIP_PATH=" + libraries})) ==
        Words{"status: " + success, "headers: 6, another minor", "library: 6.3"});
}

TEST_CASE("our header of one major does not link with only the other's shim") {
  const auto [header, shim, call] = GENERATE(table<std::string, std::string, std::string>(
      {{"comgr3", "comgr2", "amd_comgr_do_action({}, {}, {}, {})"},
       {"comgr2", "comgr3", "amd_comgr_do_action({}, {}, {}, {})"},
       {"hip7", "hip6", "hipGraphKernelNodeSetAttribute({}, {}, {})"},
       {"hip6", "hip7", "hipGraphKernelNodeSetAttribute({}, {}, {})"},
       {"nvjitlink13", "nvjitlink12", "nvJitLinkComplete({})"}}));
  const std::string family = GENERATE("gcc", "clang");
  CAPTURE(header, family);
  compiler(family, "c++17");  // Skips here if it is not installed.
  const std::string text =
      "#include <gpushim/" + header + ".h>\nint main() { return " + call + "; }\n";
  CHECK(build(text, shim_archives(header), family).status == 0);
  CHECK_THAT(build(text, shim_archives(shim), family).err,
             ContainsSubstring("gpushim_lib_" + header));
}

TEST_CASE("beside the other major's shim, a C call whose ABI differs does not compile") {
  const auto attempt = [](const std::string& call) {
    Scratch scratch;
    REQUIRE(configure_with("gpushim::comgr2 gpushim::comgr3_cxx", scratch,
                           "#include <gpushim/comgr3.h>\nint main(void) { amd_comgr_action_info_t "
                           "info = {0}; return " +
                               call + "; }\n")
                .status == 0);
    return run(
        {config::cmake, "--build", scratch / "build", "--target", "CMakeFiles/main.dir/main.c.o"});
  };
  CHECK_THAT(attempt("amd_comgr_action_info_set_language(info, AMD_COMGR_LANGUAGE_HIP)").out,
             ContainsSubstring("shim of another major"));
  CHECK(attempt("amd_comgr_destroy_action_info(info)").status == 0);
}

TEST_CASE("two shims of one API fail at configure time") {
  Scratch scratch;
  CHECK_THAT(configure_with("gpushim::cuda12 gpushim::cuda", scratch, "int main(void) {}\n").err,
             ContainsSubstring("GPUSHIM_cuda_SHIM"));
}

TEST_CASE("the vendor's header of another major is caught by the loader header that follows it") {
  const auto [sdk_name, folder, header, right, wrong] =
      GENERATE(table<std::string, std::string, std::string, std::string, std::string>(
          {{"cuda-12.9", "targets/x86_64-linux/include", "cuda.h", "cuda12", "cuda13"},
           {"rocm-6.4.3", "usr/include", "hip/hip_runtime_api.h", "hip6", "hip7"},
           {"rocm-7.2.4", "usr/include", "amd_comgr/amd_comgr.h", "comgr3", "comgr2"}}));
  const Words options{"-D__HIP_PLATFORM_AMD__", "-isystem", sdk(sdk_name) / folder,
                      "-fsyntax-only"};
  const std::string start = "#include <" + header + ">\n#include <gpushim/";
  CHECK(build(start + right + "_loader.h>\n", options).status == 0);
  CHECK_THAT(build(start + wrong + "_loader.h>\n", options).err,
             ContainsSubstring("#error") && ContainsSubstring("Use the binding of its major"));
  CHECK_THAT(build(start + right + "_loader.h>\n",
                   options + Words{"-DGPUSHIM_CUDA_SHIM=13", "-DGPUSHIM_HIP_SHIM=7",
                                   "-DGPUSHIM_COMGR_SHIM=2"})
                 .err,
             ContainsSubstring("links another major's shim"));
}

TEST_CASE("one program uses both COMGR majors from two source files, with link-time optimisation") {
  const std::string older = libraries_of("rocm-6.3.3");
  const std::string newer = sdk("rocm-7.2.4");
  const Scratch scratch;
  const Words cxx = Words{"g++", "-std=c++17", "-O2", "-flto", "-Wodr", "-Wlto-type-mismatch"} +
                    strict + our_headers();
  succeed(cxx + Words{"-DOLDER", "-c", program("both_comgrs.cpp"), "-o", scratch / "older.o"});
  Words sources{program("both_comgrs.cpp"), scratch / "older.o"};
  for (const char* file :
       {"comgr2/slots.cpp", "comgr2/names.cpp", "comgr3/slots.cpp", "comgr3/names.cpp"}) {
    sources.push_back(config::source / "generated" / file);
  }
  succeed(cxx + sources + Words{config::archives / "libgpushim_runtime.a", "-o", scratch / "main"});
  CHECK(lines_of(succeed({config::source / "tests/vendor/with-rocm", newer, scratch / "main"},
                         {"GPUSHIM_COMGR2_PATH=" + older})) ==
        Words{"COMGR 2: AMD_COMGR_LANGUAGE_HIP is 4", "COMGR 3: AMD_COMGR_LANGUAGE_HIP is 3"});
}

}  // namespace gpushim::test
