#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/fake.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("a driver without cuCtxCreate_v4 fails that call alone, and does not fall back to _v2",
          "[cross]") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1");
  const Words environment{"GPUSHIM_CUDA_PATH=" + library};
  CHECK(steps({"cuda", "cuCtxCreate_v4", "status", "cuCtxCreate_v2", "cuInit", "has=cuCtxCreate_v4",
               "has=cuCtxCreate_v2"},
              environment) ==
        Words{"801", cause(GPUSHIM_FUNCTION_MISSING), "1002", "1000", "0", "1"});
  CHECK_THAT(steps_text({"cuda", "cuCtxCreate_v4", "error"}, environment),
             ContainsSubstring("cuCtxCreate_v4") && ContainsSubstring(library));
}

TEST_CASE("a missing function's message says which version has it, and which was found",
          "[cross]") {
  const Scratch scratch;
  const std::string driver = fake_library(scratch / "libcuda.so.1");
  const std::string nvrtc = fake_library(scratch / "libnvrtc.so.12");
  const Words environment{"GPUSHIM_CUDA_PATH=" + driver, "GPUSHIM_NVRTC_PATH=" + nvrtc};
  CHECK(steps({"cuda", "cuMemBatchDecompressAsync", "error"}, environment) ==
        Words{"801", "cuMemBatchDecompressAsync needs a CUDA 12.6 driver; this one is 12.4 (" +
                         driver + ")"});
  CHECK(steps({"cuda", "cuCtxGetDevice", "error"}, environment).back() ==
        "cuCtxGetDevice is missing from " + driver + ", which is a CUDA 12.4 driver");
  CHECK(steps({"nvrtc", "nvrtcGetPCHHeapSize", "error"}, environment).back() ==
        "nvrtcGetPCHHeapSize is in NVRTC 12.9; this one is 12.1 (" + nvrtc + ")");
}

TEST_CASE("loading does not initialise the driver", "[cross]") {
  const Scratch scratch;
  CHECK(steps({"cuda", "load", "cuCtxSynchronize", "cuInit", "cuCtxSynchronize"},
              {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1")}) ==
        Words{"1", "0", "1000", "1"});
}

TEST_CASE("asking for an error's name leaves the message about the call that failed", "[cross]") {
  CHECK_THAT(steps_text({"cuda", "cuInit", "cuGetErrorName", "error"}, no_libraries()),
             Catch::Matchers::StartsWith("100\n0\ncuInit cannot be called") &&
                 ContainsSubstring("Install NVIDIA's driver"));
}

TEST_CASE("a failure handler hears of each call that cannot be made, and can mend it", "[cross]") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1");
  CHECK(steps({"cuda", "handle_failures", "cuInit", "cuGetErrorName", "cuInit", "handle_failures=-",
               "cuInit"},
              no_libraries()) ==
        Words{"1", "handler cuInit 1", "100", "0", "handler cuInit 1", "100", "1", "100"});
  CHECK(steps({"cuda", "handle_failures=" + library, "cuInit", "cuInit", "cuCtxCreate_v4"},
              no_libraries()) ==
        Words{"1", "handler cuInit 1", "1000", "1000", "handler cuCtxCreate_v4 1", "801"});
}

TEST_CASE("nvJitLink of an older minor serves the call with its newest symbol", "[cross]") {
  const Scratch scratch;
  CHECK(steps({"nvjitlink", "nvJitLinkComplete", "has=nvJitLinkCreate", "has=nvJitLinkDestroy"},
              {"GPUSHIM_NVJITLINK_PATH=" + fake_library(scratch / "libnvJitLink.so.13")}) ==
        Words{"1001", "1", "0"});
}

TEST_CASE("two source files at -O0, one with per-thread streams, each reach their own symbols",
          "[cross]") {
  const Scratch scratch;
  CHECK(lines_of(
            target().succeed({target().programs / "streams"},
                             {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1"),
                              "GPUSHIM_HIP_PATH=" + fake_library(scratch / "libamdhip64.so.7")})) ==
        Words{"1010 1010 0 0 1 1020 1020", "1011 1011 2 2 1 1021 1021"});
}

}  // namespace gpushim::test
