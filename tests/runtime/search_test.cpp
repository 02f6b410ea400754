#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/fake.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("the system's loader finds the library by its versioned name") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1");
  CHECK(steps({"cuda", "path", "status", "cuInit", "path", "status", "error"},
              {"LD_LIBRARY_PATH=" + scratch / ""}) ==
        Words{"none", cause(GPUSHIM_NOT_TRIED), "1000", library, cause(GPUSHIM_OK), ""});
}

TEST_CASE(
    "set_path comes before the numbered variable, that before the plain one, and that before the "
    "system") {
  const Scratch scratch;
  for (const char* id : {"1001", "1002", "1003", "1004"}) {
    fake_library(scratch.path() / id / "libcuda.so.1", {std::string("-DID=") + id});
  }
  const Words system{"LD_LIBRARY_PATH=" + scratch / "1004"};
  const Words plain = system + Words{"GPUSHIM_CUDA_PATH=" + scratch / "1003"};
  const Words numbered = plain + Words{"GPUSHIM_CUDA13_PATH=" + scratch / "1002/libcuda.so.1"};
  CHECK(steps({"cuda", "set_path=" + scratch / "1001", "cuInit"}, numbered) == Words{"1", "1001"});
  CHECK(steps({"cuda", "cuInit"}, numbered) == Words{"1002"});
  CHECK(steps({"cuda", "cuInit"}, plain) == Words{"1003"});
  CHECK(steps({"cuda", "cuInit"}, system + Words{"GPUSHIM_CUDA_PATH="}) == Words{"1004"});
}

TEST_CASE("an override that points at nothing fails with that path, and tries nothing else") {
  const Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  CHECK_THAT(steps_text({"cuda", "load", "error"},
                        {"LD_LIBRARY_PATH=" + scratch / "", "GPUSHIM_CUDA_PATH=/no/such/place"}),
             Catch::Matchers::StartsWith("0\ncuda: no usable library") &&
                 ContainsSubstring("GPUSHIM_CUDA_PATH names /no/such/place"));
}

TEST_CASE("another library under the right name is refused") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1", {"-DANOTHER_LIBRARY"});
  CHECK_THAT(steps_text({"cuda", "cuInit", "status", "error"}, {"GPUSHIM_CUDA_PATH=" + library}),
             Catch::Matchers::StartsWith("100\n" + cause(GPUSHIM_NOT_A_LIBRARY)) &&
                 ContainsSubstring("without cuInit"));
}

TEST_CASE("set_path mends a function that has failed, and is refused after a load") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1");
  CHECK(
      steps({"cuda", "cuInit", "set_path=" + library, "cuInit", "error", "set_path=/other", "path"},
            no_libraries()) == Words{"100", "1", "1000", "", "0", library});
}

TEST_CASE("a root that the environment names has the library") {
  const auto [variable, folder] = GENERATE(table<std::string, std::string>({
      {"CUDA_PATH", "lib64"},
      {"CUDA_HOME", "targets/x86_64-linux/lib"},
      {"CONDA_PREFIX", "lib"},
      {"VIRTUAL_ENV", "lib/python3.12/site-packages/nvidia/cu13/lib"},
  }));
  CAPTURE(variable);
  const Scratch scratch;
  // The system's loader, which comes first, must not find the machine's own NVRTC.
  fake_library(scratch / "system/libnvrtc.so.13", {"-DANOTHER_LIBRARY"});
  const std::string root = scratch / "a [root]*";
  const std::string library = fake_library(fs::path(root) / folder / "libnvrtc.so.13");
  CHECK(steps({"nvrtc", "nvrtcCompileProgram", "path"},
              {variable + "=" + root, "LD_LIBRARY_PATH=" + scratch / "system"}) ==
        Words{"1000", library});
}

}  // namespace gpushim::test
