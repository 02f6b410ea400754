#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"

namespace gpushim::test {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("the system's loader finds the library by its versioned name", "[cross]") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1");
  CHECK(steps({"cuda", "path", "status", "cuInit", "path", "status", "error"},
              {"LD_LIBRARY_PATH=" + scratch / ""}) == Words{no_path, cause(GPUSHIM_NOT_TRIED),
                                                            reached("cuInit"), library,
                                                            cause(GPUSHIM_OK), no_error});
}

TEST_CASE(
    "set_path comes before the numbered variable, that before the plain one, and that before the "
    "system",
    "[cross]") {
  const Scratch scratch;
  enum Copy { by_set_path = 1001, by_numbered_variable, by_plain_variable, by_system };
  const auto folder_of = [&](Copy copy) { return scratch / std::to_string(copy); };
  for (const Copy copy : {by_set_path, by_numbered_variable, by_plain_variable, by_system})
    fake_library(folder_of(copy) + "/libcuda.so.1", {with_id(copy)});
  const Words system{"LD_LIBRARY_PATH=" + folder_of(by_system)};
  const Words plain = system + Words{"GPUSHIM_CUDA_PATH=" + folder_of(by_plain_variable)};
  const Words numbered =
      plain + Words{"GPUSHIM_CUDA13_PATH=" + folder_of(by_numbered_variable) + "/libcuda.so.1"};
  CHECK(steps({"cuda", "set_path=" + folder_of(by_set_path), "cuInit"}, numbered) ==
        Words{yes, reached("cuInit", by_set_path)});
  CHECK(steps({"cuda", "cuInit"}, numbered) == Words{reached("cuInit", by_numbered_variable)});
  CHECK(steps({"cuda", "cuInit"}, plain) == Words{reached("cuInit", by_plain_variable)});
  CHECK(steps({"cuda", "cuInit"}, system + Words{"GPUSHIM_CUDA_PATH="}) ==
        Words{reached("cuInit", by_system)});
}

TEST_CASE("an override that points at nothing fails with that path, and tries nothing else",
          "[cross]") {
  const Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  CHECK_THAT(steps_text({"cuda", "load", "error"},
                        {"LD_LIBRARY_PATH=" + scratch / "", "GPUSHIM_CUDA_PATH=/no/such/place"}),
             Catch::Matchers::StartsWith(no + "\ncuda: no usable library") &&
                 ContainsSubstring("GPUSHIM_CUDA_PATH names /no/such/place"));
}

TEST_CASE("set_path mends a function that has failed, and is refused after a load", "[cross]") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1");
  CHECK(
      steps({"cuda", "cuInit", "set_path=" + library, "cuInit", "error", "set_path=/other", "path"},
            no_libraries()) == Words{no_device, yes, reached("cuInit"), no_error, no, library});
}

TEST_CASE("a failed search runs once, however many calls fail", "[cross]") {
  const auto log_of = [](const Words& calls) {
    return target()
        .run(Words{target().programs / "steps", "cuda"} + calls,
             no_libraries() + Words{"GPUSHIM_DEBUG=1"})
        .err;
  };
  REQUIRE_THAT(log_of({"cuInit"}), ContainsSubstring("gpushim: cuda13: /nowhere: "));
  CHECK(log_of({"cuInit", "cuInit", "cuCtxSynchronize", "load", "error"}) == log_of({"cuInit"}));
  CHECK(
      target().run({target().programs / "steps", "cuda", "cuInit", "error"}, no_libraries()).err ==
      "");
}

TEST_CASE("only a toolkit root, a conda prefix or a wheel has the library", "[cross]") {
  const auto [variable, on_linux, on_windows] =
      GENERATE(table<std::string, std::string, std::string>({
          {"CUDA_PATH", "lib64", "bin/x64"},
          {"CUDA_HOME", "targets/x86_64-linux/lib", "bin"},
          {"CONDA_PREFIX", "lib", "Library/bin"},
          {"VIRTUAL_ENV", "lib/python3.12/site-packages/nvidia/cuda_nvrtc/lib",
           "Lib/site-packages/nvidia/cuda_nvrtc/bin"},
      }));
  const std::string folder = target().is_windows() ? on_windows : on_linux;
  CAPTURE(variable);
  require_not_installed("libnvrtc.so.12");
  const Scratch scratch;
  const std::string root = scratch / (target().is_windows() ? "a [root]" : "a [root]*");
  const std::string library = fake_library(fs::path(root) / folder / "libnvrtc.so.12");
  CHECK(older_steps({"nvrtc", "nvrtcCompileProgram", "path"}, {variable + "=" + root}) ==
        Words{reached("nvrtcCompileProgram"), library});
}

TEST_CASE("versioned folders are tried from the highest number down", "[aarch64]") {
  require_not_installed("libamdhip64.so");
  const Scratch scratch;
  const auto wheel = [&](const char* python) {
    return fake_library(scratch.path() / "lib" / python /
                        "site-packages/_rocm_sdk_core/lib/libamdhip64.so.7");
  };
  wheel("python3.9");
  const std::string newest = wheel("python3.10");
  CHECK(steps({"hip", "load", "path"}, {"VIRTUAL_ENV=" + scratch.path().string()}) ==
        Words{yes, newest});
}

TEST_CASE("a well-known folder has the library") {
  require_not_installed("libamdhip64.so");
  const Scratch scratch;
  fake_library(scratch / "rocm-7.9/lib/libamdhip64.so.7");
  fake_library(scratch / "rocm-7.10/lib/libamdhip64.so.7");
  const Words command = steps_with(scratch.path(), "/opt") + Words{"hip", "load", "path"};
  CHECK(succeed(command) == yes + "\n/opt/rocm-7.10/lib/libamdhip64.so.7\n");
}

TEST_CASE("a copy that the process has loaded by its path is used, and no second one is opened",
          "[cross]") {
  const Scratch scratch;
  constexpr int loaded_copy = 1001;
  const std::string loaded =
      fake_library(scratch / (target().is_windows() ? "odd/libcuda.so.1" : "odd/name.so"),
                   {"-Wl,-soname,libcuda.so.1", with_id(loaded_copy)});
  fake_library(scratch / "other/libcuda.so.1", {"-DNOISY"});
  CHECK(steps({"cuda", "dlopen=" + loaded, "add_folder=" + scratch / "other", "cuInit", "path"},
              {"LD_LIBRARY_PATH=" + scratch / "other"}) ==
        Words{yes, yes, reached("cuInit", loaded_copy), loaded});
}

TEST_CASE("NVRTC comes from the toolkit of the nvJitLink that is loaded", "[cross]") {
  const Scratch scratch;
  const std::string linker = fake_library(scratch / "12/libnvJitLink.so.12");
  const std::string matching = fake_library(scratch / "12/libnvrtc.so.12");
  const std::string newer = fake_library(scratch / "13/libnvrtc.so.13");
  fake_library(scratch / "13/libnvrtc.so.12");
  const Words both{"LD_LIBRARY_PATH=" + scratch / "13" + ":" + scratch / "12"};
  CHECK(steps({"nvrtc", "load", "path"}, both).back() == newer);
  CHECK(steps({"nvrtc", "dlopen=" + linker, "load", "path"}, both).back() == matching);
  CHECK(older_steps({"nvrtc", "dlopen=" + linker, "load", "path"}, both).back() == matching);
  // nvJitLink 13 accepts no other major, so it cannot come from the toolkit of NVRTC 12.
  const std::string own = fake_library(scratch / "13/libnvJitLink.so.13");
  CHECK(steps({"nvjitlink", "dlopen=" + matching, "load", "path"}, both).back() == own);
}

TEST_CASE("a folder that the program adds comes before the system's, and mends a failed search",
          "[cross]") {
  const Scratch scratch;
  constexpr int first_copy = 1001;
  constexpr int second_copy = 1002;
  fake_library(scratch / "first/libamdhip64.so.7", {with_id(first_copy)});
  fake_library(scratch / "second/libamdhip64.so.7", {with_id(second_copy)});
  const std::string first = "add_folder=" + scratch / "first";
  CHECK(steps({"hip", first, "add_folder=" + scratch / "second", "hipInit"},
              {"LD_LIBRARY_PATH=" + scratch / "second"})
            .back() == reached("hipInit", first_copy));
  require_not_installed("libamdhip64.so");
  CHECK(steps({"hip", "add_folder=", "hipInit", first, "hipInit", first}) ==
        Words{no, no_device, yes, reached("hipInit", first_copy), no});
}

TEST_CASE("a program can hand over a handle and close it, or supply a resolver", "[cross]") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1");
  const std::string stub = fake_library(scratch / "stub.so", {"-DSTUB"});
  CHECK(steps({"cuda", "use_handle=" + library, "cuInit", "path"}, no_libraries()) ==
        Words{yes, reached("cuInit"), library});
  CHECK(steps({"cuda", "use_handle=/absent", "use_handle=" + stub, "status"}) ==
        Words{no, no, cause(GPUSHIM_STUB)});
  CHECK(steps({"cuda", "set_resolver=" + library, "cuInit", "cuCtxCreate_v4", "version"},
              no_libraries()) == Words{yes, reached("cuInit"), not_supported, fake_driver_version});
}

TEST_CASE("a path may have spaces, other alphabets and a trailing slash", "[cross]") {
  const Scratch scratch;
  const std::string folder = scratch / "Biblioth\xC3\xA8ques \xD0\xB6";
  const std::string library = fake_library(folder + "/libcuda.so.1");
  CHECK(steps({"cuda", "cuInit", "path"}, {"GPUSHIM_CUDA_PATH=" + folder + "/"}) ==
        Words{reached("cuInit"), library});
}

TEST_CASE("a path past the system's limit is refused, not cut", "[aarch64]") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1");
  for (const std::size_t limit : {4095U, 4096U}) {
    // Cut at the limit, this would name the library.
    const std::string path = std::string(limit - library.size(), '/') + library + "-and-more";
    CHECK_THAT(steps_text({"cuda", "cuInit", "error"}, {"GPUSHIM_CUDA_PATH=" + path}),
               Catch::Matchers::StartsWith(no_device + "\n") &&
                   ContainsSubstring(target().is_musl() ? "-and-more: Filename too long"
                                                        : "-and-more: File name too long"));
  }
}

TEST_CASE("GPUSHIM_DISABLE takes a loose list, and outranks every setting", "[cross]") {
  const Scratch scratch;
  const Words paths{"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1"),
                    "GPUSHIM_HIP_PATH=" + fake_library(scratch / "libamdhip64.so.7")};
  const Words disabled = paths + Words{"GPUSHIM_DISABLE= CUDA, hip"};
  CHECK(steps({"cuda", "cuInit", "status"}, disabled) == Words{no_device, cause(GPUSHIM_DISABLED)});
  CHECK_THAT(steps_text({"hip", "hipInit", "error"}, disabled),
             ContainsSubstring("disabled by GPUSHIM_DISABLE"));
  CHECK(steps({"hip", "hipInit"}, paths + Words{"GPUSHIM_DISABLE=hiprtc,,hi,hip6"}) ==
        Words{reached("hipInit")});
  CHECK(steps({"hip", "hipInit"}, paths + Words{"GPUSHIM_DISABLE=hip7"}) == Words{no_device});
}

TEST_CASE("a set-uid process reads none of the variables") {
  require_not_installed("libamdhip64.so");
  const Scratch scratch;
  fs::permissions(scratch.path(), fs::perms::others_read | fs::perms::others_exec,
                  fs::perm_options::add);
  const Words environment{"GPUSHIM_HIP_PATH=" + fake_library(scratch / "lib/libamdhip64.so.7"),
                          "ROCM_PATH=" + scratch.path().string()};
  const std::string program = scratch / "steps";
  fs::copy_file(target().programs / "steps", program);
  REQUIRE(succeed({program, "hip", "hipInit"}, environment) == reached("hipInit") + "\n");
  if (run({"chown", "nobody", program}).status != 0) skip("only root can make a set-uid program");
  fs::permissions(program, fs::perms::set_uid, fs::perm_options::add);
  // The question has a run of its own, so that a crash in the search cannot turn into a skip.
  if (lines_of(run({program, "hip", "is_set_uid"}).out) != Words{yes})
    skip("set-uid has no effect here");
  CHECK(lines_of(run({program, "hip", "hipInit"}, environment).out) == Words{no_device});
}

TEST_CASE("a library in the working directory is not loaded", "[cross]") {
  require_not_installed("libamdhip64.so");
  const Scratch scratch;
  fake_library(scratch / "libamdhip64.so.7", {"-DNOISY"});
  fake_library(scratch / "lib/libamdhip64.so.7", {"-DNOISY"});
  const std::string setting =
      GENERATE("UNRELATED=1",
               "GPUSHIM_HIP_PATH=", "ROCM_PATH=", "LD_LIBRARY_PATH=/nowhere:", "LD_LIBRARY_PATH=.",
               "LD_LIBRARY_PATH=./");
  CAPTURE(setting);
  CHECK(target()
            .run({target().programs / "steps", "hip", "hipInit"}, {setting}, scratch.path())
            .out == no_device + "\n");
}

}  // namespace gpushim::test
