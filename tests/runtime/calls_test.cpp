#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"

namespace gpushim::test {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("a driver without cuCtxCreate_v4 fails that call alone, and does not fall back to _v2",
          "[cross]") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1");
  const Words environment{"GPUSHIM_CUDA_PATH=" + library};
  CHECK(steps({"cuda", "cuCtxCreate_v4", "status", "cuCtxCreate_v2", "cuInit", "has=cuCtxCreate_v4",
               "has=cuCtxCreate_v2"},
              environment) == Words{not_supported, cause(GPUSHIM_FUNCTION_MISSING),
                                    reached("cuCtxCreate_v2"), reached("cuInit"), no, yes});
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
        Words{not_supported, "cuMemBatchDecompressAsync needs a CUDA 12.6 driver; this one is " +
                                 fake_driver_version + " (" + driver + ")"});
  CHECK(steps({"cuda", "cuCtxGetDevice", "error"}, environment).back() ==
        "cuCtxGetDevice is missing from " + driver + ", which is a CUDA " + fake_driver_version +
            " driver");
  CHECK(steps({"nvrtc", "nvrtcGetPCHHeapSize", "error"}, environment).back() ==
        "nvrtcGetPCHHeapSize is in NVRTC 12.9; this one is " + fake_nvrtc_version + " (" + nvrtc +
            ")");
}

TEST_CASE("loading does not initialise the driver", "[cross]") {
  const Scratch scratch;
  CHECK(steps({"cuda", "load", "is_driver_initialised", "cuInit", "is_driver_initialised"},
              {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1")}) ==
        Words{yes, no, reached("cuInit"), yes});
}

TEST_CASE("asking for an error's name leaves the message about the call that failed", "[cross]") {
  CHECK_THAT(
      steps_text({"cuda", "cuInit", "cuGetErrorName", "error"}, no_libraries()),
      Catch::Matchers::StartsWith(no_device + "\n" + success + "\ncuInit cannot be called") &&
          ContainsSubstring("Install NVIDIA's driver"));
}

TEST_CASE("a failure handler hears of each call that cannot be made, and can mend it", "[cross]") {
  const Scratch scratch;
  const std::string library = fake_library(scratch / "libcuda.so.1");
  CHECK(steps({"cuda", "handle_failures", "cuInit", "cuGetErrorName", "cuInit",
               "stop_handling_failures", "cuInit"},
              no_libraries()) == Words{yes, "handler heard of cuInit", no_device, success,
                                       "handler heard of cuInit", no_device, yes, no_device});
  CHECK(steps({"cuda", "handle_failures=" + library, "cuInit", "cuInit", "cuCtxCreate_v4"},
              no_libraries()) == Words{yes, "handler heard of cuInit", reached("cuInit"),
                                       reached("cuInit"), "handler heard of cuCtxCreate_v4",
                                       not_supported});
}

TEST_CASE("nvJitLink of an older minor serves the call with its newest symbol", "[cross]") {
  const Scratch scratch;
  CHECK(steps({"nvjitlink", "nvJitLinkComplete", "has=nvJitLinkCreate", "has=nvJitLinkDestroy"},
              {"GPUSHIM_NVJITLINK_PATH=" + fake_library(scratch / "libnvJitLink.so.13")}) ==
        Words{reached("__nvJitLinkComplete_13_1"), yes, no});
}

TEST_CASE("two source files at -O0, one with per-thread streams, each reach their own symbols",
          "[cross]") {
  const auto lines_for = [](const std::string& cuda_symbol, const std::string& flags,
                            const std::string& hip_symbol) {
    return Words{"cuStreamSynchronize, shim: " + reached(cuda_symbol),
                 "cuStreamSynchronize, wrapper: " + reached(cuda_symbol),
                 "flags of cuGetProcAddress, shim: " + flags,
                 "flags of cuGetProcAddress, wrapper: " + flags,
                 "has cuGetProcAddress: " + yes,
                 "hipMemcpyToSymbol, shim: " + reached(hip_symbol),
                 "hipMemcpyToSymbol, wrapper: " + reached(hip_symbol)};
  };
  const std::string default_flags = "0";    // CU_GET_PROC_ADDRESS_DEFAULT
  const std::string per_thread_flag = "2";  // CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM
  const Scratch scratch;
  CHECK(lines_of(
            target().succeed({target().programs / "streams"},
                             {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1"),
                              "GPUSHIM_HIP_PATH=" + fake_library(scratch / "libamdhip64.so.7")})) ==
        lines_for("cuStreamSynchronize", default_flags, "hipMemcpyToSymbol") +
            lines_for("cuStreamSynchronize_ptsz", per_thread_flag, "hipMemcpyToSymbol_spt"));
}

}  // namespace gpushim::test
