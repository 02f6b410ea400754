// Where musl's dynamic linker differs from glibc's. A program that links the library directly, or
// musl's own dlopen, says what is right.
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

// Folders that each have a driver, whose cuInit returns the folder's number.
enum Folder { folder_a = 1001, folder_b };

struct TwoDrivers {
  TwoDrivers() {
    fake_library(scratch / "a/libcuda.so.1", {with_id(folder_a)});
    fake_library(scratch / "b/libcuda.so.1", {with_id(folder_b)});
  }

  // Compiles the source. In the options, DRIVER stands for the driver or for gpushim's shim.
  void build(bool is_direct, const std::string& source, const Words& options) {
    const Words driver = is_direct ? Words{scratch / "a/libcuda.so.1"} : shim_archives("cuda13");
    Words command{target().cc, scratch.write("source.c", source), "-Wl,--allow-shlib-undefined"};
    for (const std::string& option : options)
      command = command + (option == "DRIVER" ? driver : Words{option});
    succeed(command);
  }

  Scratch scratch;
};

// It changes LD_LIBRARY_PATH too late for the dynamic linker.
const std::string calls_the_driver = R"(#include <stdio.h>
  #include <stdlib.h>
  int cuInit(unsigned);
  int print(void) {
    if (getenv("LATER")) setenv("LD_LIBRARY_PATH", getenv("LATER"), 1);
    return printf("%d\n", cuInit(0)) < 0;
  })";
const std::string calls_print = "int print(void); int main(void) { return print(); }\n";

std::string musls_linker() {
  return "/lib/ld-musl-" + lines_of(succeed({"uname", "-m"})).at(0) + ".so.1";
}

}  // namespace

TEST_CASE("a program finds the library that a direct link finds", "[.][musl]") {
  const auto [option, setting, expected] = GENERATE(table<std::string, std::string, Folder>({
      {"--enable-new-dtags,-rpath,/nowhere:$ORIGIN/a", "UNRELATED=1", folder_a},
      {"--disable-new-dtags,-rpath,${ORIGIN}/a", "UNRELATED=1", folder_a},
      {"--disable-new-dtags,-rpath,$ORIGIN/a", "LD_LIBRARY_PATH=b", folder_b},
      {"-rpath,$ORIGIN/a", "LD_LIBRARY_PATH=/nowhere\nb/", folder_b},
      {"-rpath,$ORIGIN/a", "LD_LIBRARY_PATH=/nowhere;b", folder_a},
      {"-rpath,$ORIGIN/a", "LD_LIBRARY_PATH=$ORIGIN/b", folder_a},
      {"-rpath,$ORIGIN/a", "LATER=b", folder_a},
  }));
  TwoDrivers drivers;
  const Scratch& scratch = drivers.scratch;
  fs::create_directory(scratch / "links");
  fs::create_symlink("../main", scratch / "links/main");
  for (const bool is_direct : {true, false}) {
    CAPTURE(option, setting, is_direct);
    drivers.build(is_direct, calls_print + calls_the_driver,
                  {"DRIVER", "-Wl," + option, "-o", scratch / "main"});
    CHECK(run({scratch / "links/main"}, {setting}, scratch.path()).out ==
          reached("cuInit", expected) + "\n");
  }
}

TEST_CASE("a library searches its run path, and then that of each module that led to it",
          "[.][musl]") {
  const auto [inner, outer, program, expected] =
      GENERATE(table<std::string, std::string, std::string, Folder>({
          {"$ORIGIN/a", "$ORIGIN/b", "$ORIGIN/b", folder_a},
          {"/nowhere", "$ORIGIN/a", "$ORIGIN/b", folder_a},
          {"$ORIGIN/a:$LIB", "/nowhere", "$ORIGIN/b", folder_b},
      }));
  TwoDrivers drivers;
  const Scratch& scratch = drivers.scratch;
  for (const bool is_direct : {true, false}) {
    CAPTURE(inner, outer, program, is_direct);
    drivers.build(
        is_direct, calls_the_driver,
        Words{"DRIVER", "-Wl,-rpath," + inner} + target().library_options(scratch / "libinner.so"));
    drivers.build(is_direct, "int print(void); int outer(void) { return print(); }",
                  Words{scratch / "libinner.so", "-Wl,-rpath," + outer} +
                      target().library_options(scratch / "libouter.so"));
    drivers.build(
        is_direct, "int outer(void); int main(void) { return outer(); }",
        {scratch / "libouter.so", "-Wl,-rpath," + program + ":$ORIGIN", "-o", scratch / "main"});
    CHECK(succeed({scratch / "main"}) == reached("cuInit", expected) + "\n");
  }
}

TEST_CASE("the path file beside the dynamic linker is read in its order, and is checked too",
          "[.][musl]") {
  TwoDrivers drivers;
  Scratch& scratch = drivers.scratch;
  const fs::path linker = scratch / ("root" + musls_linker());
  fs::create_directories(linker.parent_path());
  fs::create_symlink(musls_linker(), linker);
  scratch.write("root/etc/" + linker.stem().stem().string() + ".path",
                "/nowhere:" + scratch / "b\n\n" + scratch / "a\n");
  for (const bool is_direct : {true, false}) {
    drivers.build(is_direct, calls_print + calls_the_driver,
                  {"DRIVER", "-Wl,-dynamic-linker," + linker.string(), "-o", scratch / "main"});
    CHECK(succeed({scratch / "main"}) == reached("cuInit", folder_b) + "\n");
  }
  fs::resize_file(scratch / "b/libcuda.so.1", 5000);
  CHECK(succeed({scratch / "main"}) == reached("cuInit", folder_a) + "\n");
}

TEST_CASE("without a path file, musl's default folders are searched", "[.][musl]") {
  const Scratch scratch;
  fake_library(scratch / "local/libcuda.so.1");
  fs::create_directory(scratch / "lib");
  fs::create_symlink(musls_linker(), scratch / "lib/linker");
  require_not_installed("libcuda.so");
  const Words command = with_mount(scratch / "local", "/usr/local/lib") +
                        Words{scratch / "lib/linker", target().programs / "steps", "cuda"};
  CHECK(lines_of(succeed(command + Words{"load", "path"})) ==
        Words{yes, "/usr/local/lib/libcuda.so.1"});
}

TEST_CASE("a program that the dynamic linker starts has its origin and --library-path",
          "[.][musl]") {
  TwoDrivers drivers;
  const Scratch& scratch = drivers.scratch;
  const auto output = [&](const Words& words) {
    return run(Words{musls_linker()} + words, {}, scratch.path()).out;
  };
  for (const bool is_direct : {true, false}) {
    CAPTURE(is_direct);
    drivers.build(is_direct, calls_print + calls_the_driver,
                  {"DRIVER", "-Wl,-rpath,$ORIGIN/a", "-o", scratch / "main"});
    CHECK(output({"main", "--library-path=b"}) == reached("cuInit", folder_a) + "\n");
    CHECK(output({"--library-path=b", "main"}) == reached("cuInit", folder_b) + "\n");
    CHECK(output({"--library-path", "b", "main"}) == reached("cuInit", folder_b) + "\n");
  }
}

TEST_CASE("a plugin that links the driver shares our copy, although it carries another",
          "[.][musl]") {
  TwoDrivers drivers;
  const Scratch& scratch = drivers.scratch;
  drivers.build(
      true, calls_the_driver + "__attribute__((constructor)) void start() { print(); }",
      Words{"DRIVER", "-Wl,-rpath,$ORIGIN/b"} + target().library_options(scratch / "plugin.so"));
  for (const bool is_direct : {true, false}) {
    CAPTURE(is_direct);
    drivers.build(is_direct, "#include <dlfcn.h>\n" + calls_the_driver + R"(
        int main(int count, char** words) { return print() || !dlopen(words[1], RTLD_NOW); })",
                  {"DRIVER", "-Wl,-rpath,$ORIGIN/a", "-o", scratch / "main"});
    CHECK(lines_of(succeed({scratch / "main", scratch / "plugin.so"})) ==
          Words{reached("cuInit", folder_a), reached("cuInit", folder_a)});
  }
}

TEST_CASE("a library is refused unless musl's dlopen would find what it opens by name",
          "[.][musl]") {
  const Scratch scratch;
  const std::string need = "libamd_comgr.so.99";
  const std::string library = fake_library(scratch / "own/libhiprtc.so.7",
                                           {"-DOPENS=\"" + need + "\"", "-Wl,-rpath,$ORIGIN"});
  const std::string beside = fake_library(scratch / ("own/" + need));
  const Words load{"hiprtc", "set_path=" + library, "load"};
  // Loading it by its path does not help.
  CHECK(steps(load + Words{"status", "dlopen=" + beside, "dlopen=" + need}) ==
        Words{yes, no, cause(GPUSHIM_DEPENDENCY_MISSING), yes, no});
  CHECK(steps(load, {"LD_LIBRARY_PATH=" + scratch / "own"}) == Words{yes, yes});

  fs::resize_file(fake_library(scratch / ("cut/" + need)), 5000);
  CHECK_THAT(
      steps_text(load + Words{"error"}, {"LD_LIBRARY_PATH=" + scratch / "cut:" + scratch / "own"}),
      ContainsSubstring(scratch / "cut/" + need + " is not a whole library"));
  CHECK_THAT(run(Words{target().programs / "steps"} + load + Words{"error"}, {"LD_LIBRARY_PATH=."},
                 scratch / "own")
                 .out,
             ContainsSubstring("./" + need + " is in the working directory"));
}

TEST_CASE("a musl program can hand over its own handle", "[.][musl]") {
  TwoDrivers drivers;
  const Scratch& scratch = drivers.scratch;
  drivers.build(false, R"(#include <gpushim/cuda_loader.h>
    #include <dlfcn.h>
    #include <stdio.h>
    int main(void) {
      gpushim_library* cuda = gpushim_lib_cuda();
      return !gpushim_use_handle(cuda, dlopen(NULL, RTLD_NOW)) || puts(gpushim_path(cuda)) < 0;
    })",
                our_headers() + cxx_archives("cuda13") + Words{"-o", scratch / "main"});
  CHECK(succeed({scratch / "main"}, {"LD_PRELOAD=" + scratch / "a/libcuda.so.1"}) ==
        "the program itself\n");
}

TEST_CASE("a static musl program is told that it cannot load a library", "[.][musl]") {
  TwoDrivers drivers;
  const Scratch& scratch = drivers.scratch;
  drivers.build(false, R"(#include <gpushim/cuda.h>
    #include <stdio.h>
    int main(void) { return cuInit(0) == 0 || puts(gpushim_error(gpushim_lib_cuda())) < 0; })",
                our_headers() + Words{"DRIVER", "-static", "-o", scratch / "main"});
  CHECK_THAT(succeed({scratch / "main"}, {"LD_LIBRARY_PATH=" + scratch / "a"}),
             ContainsSubstring("Link the program dynamically"));
  CHECK_THAT(succeed({scratch / "main"}, {"GPUSHIM_CUDA_PATH=" + scratch / "a"}),
             ContainsSubstring("refused it (Dynamic loading not supported)"));
}

}  // namespace gpushim::test
