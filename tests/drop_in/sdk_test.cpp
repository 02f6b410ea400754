// Projects that have never heard of gpushim, one for each build system.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <map>
#include <sstream>

#include "drop_in/sdk.hpp"
#include "support/consumer.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/subject.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

namespace {

// Options that leave a compiler its own headers and the C library's, and none of any SDK.
std::string without_sdk_headers(const std::string& language, const Scratch& scratch) {
  const fs::path system = scratch / "system";
  if (fs::create_directory(system)) {
    for (const auto& entry : fs::directory_iterator("/usr/include")) {
      if (!gen::matches_any({"CL", "hip*", "cu[A-Zbdfps]*", "curand*", "nv*", "[nr]ccl*", "amd_*",
                             "hsa", "level_zero"},
                            entry.path().filename()))
        fs::create_symlink(entry, system / entry.path().filename());
    }
  }
  std::string options = "-nostdinc";
  for (const std::string& line :
       lines_of(run({"gcc", "-x" + language, "-E", "-v", "/dev/null"}, {"CPATH="}).err)) {
    if (line.starts_with(" /usr/") && words_of(line).size() == 1 &&
        !line.starts_with(" /usr/local"))
      options += " -idirafter" + (line == " /usr/include" ? system.string() : line.substr(1));
  }
  return options;
}

Words with_every_sdk_hidden(const Scratch& scratch) {
  std::string path;
  std::istringstream folders(std::getenv("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!fs::exists(fs::path(folder) / "nvcc") || fs::exists(fs::path(folder) / "sh"))
      path += (path.empty() ? "" : ":") + folder;
  }
  return {"PATH=" + path,
          "CPATH=",
          "LIBRARY_PATH=",
          "CMAKE_GENERATOR=Ninja",
          "CFLAGS=" + without_sdk_headers("c", scratch),
          "CXXFLAGS=" + without_sdk_headers("c++", scratch)};
}

// Settings that point at an SDK in which every file is broken.
Words with_a_rival_sdk(Scratch& scratch) {
  for (const char* file :
       {"include/CL/cl.h", "include/cuda.h", "include/cuda_runtime.h", "include/hip/hip_runtime.h",
        "lib/libOpenCL.so", "lib/libcuda.so", "lib/libcudart.so", "lib/libamdhip64.so",
        "lib/pkgconfig/OpenCL.pc", "lib/pkgconfig/nvrtc.pc", "lib/cmake/hip/hip-config.cmake"})
    scratch.write(fs::path("rival") / file, "\n#error This file is from the rival.\n(\n");
  const std::string rival = scratch / "rival";
  return {"CPATH=" + rival + "/include", "LIBRARY_PATH=" + rival + "/lib",
          "CMAKE_PREFIX_PATH=" + rival,  "PKG_CONFIG_PATH=" + rival + "/lib/pkgconfig",
          "CUDA_PATH=" + rival,          "CMAKE_GENERATOR=Ninja"};
}

void check_need_no_vendor(const fs::path& folder) {
  for (const auto& [program, answers] : {std::pair{"opencl", "-1001 none\n"},
                                         {"nvidia", "100 100 11 6 9 1\n"},
                                         {"rocm", "100 11 1 7\n"}}) {
    CHECK(succeed({folder / program}, no_libraries()) == answers);
    for (const std::string& library : needed_libraries(folder / program))
      CHECK_THAT(library, Catch::Matchers::Matches(R"(\[lib(c|m|stdc\+\+|gcc_s)\.so.*)"));
  }
  CHECK(succeed({folder / "opencl"}) == "0 some\n");
}

}  // namespace

TEST_CASE("each build system finds a moved SDK, where there is no other and before another",
          "[slow]") {
  const auto [project, commands, output] = GENERATE(table<std::string, std::string, std::string>(
      {{"cmake", "cmake -B build && cmake --build build", "build"},
       {"meson", "meson setup build && ninja -C build", "build"},
       {"make", "make", "."},
       {"autoconf", "autoconf && ./configure && make", "."}}));
  const bool has_rival = GENERATE(false, true);
  CAPTURE(project, has_rival);
  if (run({"sh", "-c", "command -v " + project}).status != 0)
    missing(project + " is not installed");
  Consumer consumer("drop_in");
  const Result result =
      run(under_sdk(consumer.install() + "/bin") + Words{"sh", "-c", commands},
          has_rival ? with_a_rival_sdk(consumer.scratch) : with_every_sdk_hidden(consumer.scratch),
          consumer.source(project));
  INFO(result.out + result.err);
  REQUIRE(result.status == 0);
  check_need_no_vendor(fs::path(consumer.source(project)) / output);
}

TEST_CASE("a project that embeds the source can ask for the vendors' target names", "[slow]") {
  const Consumer consumer("drop_in");
  consumer.build("vendor_targets",
                 {"-DGPUSHIM_SOURCE=" + config::source.string(),
                  "-DCMAKE_C_FLAGS=" + without_sdk_headers("c", consumer.scratch),
                  "-DCMAKE_CXX_FLAGS=" + without_sdk_headers("c++", consumer.scratch)});
  check_need_no_vendor(consumer.built(""));
}

TEST_CASE("each header of the SDK compiles alone, with no other SDK and no library to link",
          "[slow]") {
  const auto [language, standard] =
      GENERATE(table<std::string, std::string>({{"c", "c99"}, {"c++", "c++11"}}));
  Scratch scratch;
  const fs::path include = sdk_folder() / "include";
  Words sources{scratch.write("main.c", "int main(void) { return 0; }\n")};
  // The vendors' files of these names need the same before them.
  std::map<std::string, std::string> before{{"cufile.h", "#define _DEFAULT_SOURCE 1\n"},
                                            {"amd_smi/amdsmi.h", "#define _DEFAULT_SOURCE 1\n"},
                                            {"hipfft/hiplibxt.h", "#include <stddef.h>\n"}};
  for (const auto& file : fs::recursive_directory_iterator(include)) {
    const std::string name = file.path().lexically_relative(include);
    if (file.is_regular_file() && !name.starts_with("gpushim/"))
      sources.push_back(scratch.write(
          name + ".c", before[name] + "#include <" + name + ">\ntypedef int not_empty;\n"));
  }
  REQUIRE(sources.size() > 50);
  succeed(under_sdk() + compiler("gcc", standard) + strict +
              words_of(without_sdk_headers(language, scratch)) + sources +
              Words{"-o", scratch / "program"},
          {"CPATH="});
}

TEST_CASE("every API has a library in the SDK that is enough alone, and they link together") {
  Scratch scratch;
  const Words link{"gcc", scratch.write("main.c", "int main(void) { return 0; }\n"), "-o",
                   scratch / "program"};
  Words archives;
  for (const auto& file : fs::directory_iterator(sdk_folder() / "lib")) {
    if (file.path().extension() != ".a") continue;
    succeed(link + Words{"-Wl,--whole-archive", file.path(), "-Wl,--no-whole-archive", "-ldl"});
    archives.push_back(file.path());
  }
  CHECK(archives.size() == default_apis.size());

  // Each symbol brings in its whole shim. RCCL's would define NCCL's symbols again.
  std::erase(archives, sdk_folder() / "lib/librccl.a");
  Words wanted;
  for (const std::string& binding : default_bindings) {
    if (binding.starts_with("rccl")) continue;
    std::set<std::string> functions = symbols(
        {"--extern-only", "--defined-only", config::archives / ("libgpushim_" + binding + ".a")});
    std::erase_if(functions, [](const std::string& name) {
      return name.find("gpushim") != std::string::npos || name.ends_with(":");
    });
    REQUIRE_FALSE(functions.empty());
    wanted.push_back("-Wl,--require-defined=" + *functions.begin());
  }
  succeed(link + wanted + archives + Words{"-ldl"});
}

TEST_CASE("a toolkit's header that the SDK lacks compiles before and after the SDK's", "[slow]") {
  const fs::path toolkit = sdk("cuda-13.2") / "targets/x86_64-linux/include";
  Scratch scratch;
  const std::string theirs = "#include <cufftw.h>\n#include <cusolverMg.h>\n";
  const std::string ours =
      "#include <cublasLt.h>\n#include <curand.h>\n#include <cusolverDn.h>\n#include "
      "<cuda_runtime.h>\n";
  succeed(under_sdk() + Words{"g++", "-fsyntax-only", "-isystem", toolkit,
                              scratch.write("before.cpp", theirs + ours),
                              scratch.write("after.cpp", ours + theirs)});
}

TEST_CASE("with older majors, the SDK's headers use them, and it leaves out what cannot",
          "[slow]") {
  Scratch scratch;
  succeed({config::cmake, "-GNinja", "-S", config::source, "-B", scratch / "build",
           "-DGPUSHIM_SDK_BINDINGS=cuda12;cudart12;hip6", "-DGPUSHIM_BUILD_SHARED=OFF",
           "-DGPUSHIM_BUILD_TOOLS=OFF", "-DGPUSHIM_INSTALL=OFF"});
  succeed({config::cmake, "--build", scratch / "build", "--target", "gpushim_sdk_headers"});
  const fs::path include = scratch / "build/lib/gpushim/sdk/include";
  CHECK_FALSE(fs::exists(include / "cupti.h"));
  for (const auto& [header, major] : {std::pair{"cublasLt.h", "CUDART12"},
                                      {"cusolverDn.h", "CUDART12"},
                                      {"nccl.h", "CUDART12"},
                                      {"cufile.h", "CUDA12"},
                                      {"hipblas/hipblas.h", "HIP6"}}) {
    CAPTURE(header);
    const std::string macro = std::string("GPUSHIM_DETAIL_") + major + "_DECLARED";
    succeed({"gcc", "-fsyntax-only", "-I", include, "-include", header,
             scratch.write("use.c", "#ifndef " + macro + "\n#error Another major.\n#endif\n")});
  }
}

TEST_CASE(
    "as with a direct link, dlsym finds a library's functions if the program itself links it") {
  Scratch scratch;
  const std::string user = scratch.write("user.c", R"(#include <dlfcn.h>
int cuInit(unsigned);
int finds(void) { return cuInit(0), dlsym(RTLD_DEFAULT, "cuDriverGetVersion") != 0; }
)");
  const std::string start =
      scratch.write("main.c", "int finds(void);\nint main(void) { return finds(); }\n");
  const Words link = under_sdk() + Words{"gcc", "-D_GNU_SOURCE", user, "-lcuda", "-o"};
  succeed(link + Words{scratch / "program", start});
  succeed(link + Words{scratch / "libuser.so", "-shared", "-fPIC"});
  succeed({"gcc", start, scratch / "libuser.so", "-o", scratch / "host"});
  const Words driver{"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1")};
  CHECK(run({scratch / "program"}, driver).status == 1);
  CHECK(run({scratch / "host"}, driver).status == 0);
}

TEST_CASE("sdk passes on the command's words and status, and names what is wrong") {
  const std::string tool = config::programs / "gpushim";
  const std::string folder = lines_of(succeed({tool, "sdk"})).at(0);
  CHECK(fs::exists(folder + "/lib/libOpenCL.a"));
  CHECK(succeed(under_sdk() + Words{"printf", "[%s]", "a b", "--help", ""}) == "[a b][--help][]");
  CHECK(run(under_sdk() + Words{"sh", "-c", "exit 7"}).status == 7);
  CHECK(succeed(under_sdk() + Words{"printenv", "CPATH"}, {"CPATH="}) == folder + "/cpath\n");
  CHECK(succeed(under_sdk() + Words{"printenv", "CPATH"}, {"CPATH=/mine"}) ==
        folder + "/cpath:/mine\n");

  const Result absent = run(under_sdk() + Words{"no-such-command"});
  CHECK(absent.status == 127);
  CHECK_THAT(absent.err, ContainsSubstring("cannot run no-such-command"));
  CHECK(run(under_sdk()).status == 2);
  CHECK(run({tool, "sdk", "make"}).status == 2);
  const Scratch scratch;
  fs::copy_file(tool, scratch / "gpushim");
  CHECK_THAT(run({scratch / "gpushim", "sdk"}).err, ContainsSubstring("no drop-in SDK in"));
}

TEST_CASE("the SDK's nvcc hands device code to a real one, or says that there is none") {
  Scratch scratch;
  const Words compile =
      under_sdk() + Words{"/bin/sh", "-c", R"("$CUDA_PATH/bin/nvcc" -c "a b.cu")"};
  fs::permissions(scratch.write("toolkit/bin/nvcc", "#!/bin/sh\necho \"real: $2\"\n"),
                  fs::perms::owner_all);
  const std::string stand_in = sdk_folder() / "cuda/bin";
  for (const char* name : {"dirname", "grep"})
    fs::create_symlink(lines_of(succeed({"sh", "-c", std::string("command -v ") + name})).at(0),
                       scratch / name);
  const std::string path = "PATH=" + stand_in + ":" + scratch.path().string();
  CHECK(succeed(compile, {path, "CUDA_HOME=" + scratch / "toolkit"}) == "real: a b.cu\n");
  CHECK_THAT(run(compile, {path}).err, ContainsSubstring("cannot compile device code"));
}

}  // namespace gpushim::test
