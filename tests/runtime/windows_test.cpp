// What only Windows has. These run under Wine.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

using namespace answers;

TEST_CASE("a DLL's name tells its major", "[.][windows]") {
  const auto [api, name, newer_accepts, older_accepts] =
      GENERATE(table<std::string, std::string, bool, bool>({
          {"hiprtc", "hiprtc0701.dll", true, true},
          {"hiprtc", "HIPRTC0604.DLL", true, true},
          {"hiprtc", "hiprtc0507.dll", false, false},
          {"comgr", "amd_comgr0602.dll", false, true},
          {"comgr", "amd_comgr0604.dll", true, false},
          {"comgr", "amd_comgr_2.dll", false, true},
      }));
  CAPTURE(name);
  const Scratch scratch;
  fs::rename(fake_library(scratch / "built.dll"), scratch / name);
  const Words on_path{"LD_LIBRARY_PATH=" + scratch.path().string()};
  CHECK(steps({api, "load"}, on_path) == Words{newer_accepts ? yes : no});
  CHECK(older_steps({api, "load"}, on_path) == Words{older_accepts ? yes : no});
}

TEST_CASE("versioned folders with DLLs are tried from the highest number down", "[.][windows]") {
  const Scratch scratch;
  const std::string wheels = "Lib/site-packages/nvidia/";
  fake_library(scratch / (wheels + "cu9/bin/x86_64/libnvrtc.so.13"));
  const std::string newest = fake_library(scratch / (wheels + "cu13/bin/x86_64/libnvrtc.so.13"));
  CHECK(steps({"nvrtc", "load", "path"}, {"VIRTUAL_ENV=" + scratch.path().string()}) ==
        Words{yes, newest});
}

TEST_CASE("a DLL's path may be longer than MAX_PATH", "[.][windows]") {
  const Scratch scratch;
  const std::string folder = scratch / (std::string(150, 'a') + "/" + std::string(150, 'b'));
  fake_library(folder + "/libcuda.so.1");
  CHECK(steps({"cuda", "set_path=" + folder, "cuInit"}) == Words{yes, reached("cuInit")});
}

TEST_CASE(
    "what a DLL needs comes from its own folder, and never from the working directory or PATH",
    "[.][windows]") {
  const Scratch scratch;
  const std::string needed = fake_library(scratch / "elsewhere/needed.dll", {"-DANOTHER_LIBRARY"});
  const Words settings{"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "own/libcuda.so.1",
                                                           {"-DNEEDS_A_LIBRARY", needed}),
                       "LD_LIBRARY_PATH=" + scratch / "elsewhere"};
  const Words command{target().programs / "steps", "cuda", "cuInit"};
  CHECK(target().run(command, settings, scratch / "elsewhere").out == no_device + "\n");
  fs::rename(needed, scratch / "own/needed.dll");
  CHECK(target().run(command, settings, scratch / "elsewhere").out == reached("cuInit") + "\n");
}

TEST_CASE("a first call leaves GetLastError as it was", "[.][windows]") {
  const Scratch scratch;
  CHECK(target().succeed({target().programs / "hazards", "last_error_after_first_calls"},
                         {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1")}) ==
        "last error kept: " + yes + "\n");
}

TEST_CASE(
    "a header that says dllimport links against the shim, into a program that needs no more DLLs",
    "[.][windows]") {
  Scratch scratch;
  const std::string source = scratch.write(
      "main.c",
      "__declspec(dllimport) int cuInit(unsigned);\nint main(void) { return cuInit(0); }\n");
  succeed(Words{target().cc, source, "-o", scratch / "main.exe"} + shim_archives("cuda13"));
  CHECK(std::to_string(target().run({scratch / "main"}, no_libraries()).status) == no_device);
  Words imported;
  for (const std::string& line :
       lines_of(succeed({"x86_64-w64-mingw32-objdump", "-p", scratch / "main.exe"}))) {
    if (line.find("DLL Name:") != std::string::npos) imported.push_back(words_of(line).back());
  }
  CHECK(imported == Words{"KERNEL32.dll", "msvcrt.dll"});
}

TEST_CASE("a kernel runs through the system's OpenCL.dll, which Wine passes on to PoCL",
          "[.][windows]") {
  CHECK(target().succeed({target().programs / "pick_backend", "OpenCL"}) == "OpenCL: 1 4 9 16\n");
}

TEST_CASE("no public header brings windows.h", "[.][windows]") {
  Scratch scratch;
  for (const auto& binding : fs::directory_iterator(config::source / "generated")) {
    std::string text;
    for (const auto& file : fs::directory_iterator(binding.path() / "include/gpushim")) {
      if (file.is_regular_file())
        text += "#include <gpushim/" + file.path().filename().string() + ">\n";
    }
    CHECK_THAT(succeed(compiler("gcc", "c++17") + our_headers() +
                       Words{"-M", scratch.write("all.cpp", text)}),
               Catch::Matchers::ContainsSubstring("gpushim/loader.h") &&
                   !Catch::Matchers::ContainsSubstring("/windows.h"));
  }
}

}  // namespace gpushim::test
