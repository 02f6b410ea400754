// NVRTC beside an older driver or nvJitLink.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/fake.hpp"
#include "support/needs.hpp"
#include "tool/fake_driver.hpp"
#include "tool/rows.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

TEST_CASE("info says what breaks when NVRTC is newer than the driver") {
  const Scratch scratch;
  const auto problems_with = [&](const std::string& toolkit, const std::string& driver) {
    return causes(info_row(
        "nvrtc",
        {"GPUSHIM_NVRTC_PATH=" + libraries_of(toolkit).string(), "GPUSHIM_DISABLE=nvjitlink",
         "GPUSHIM_CUDA_PATH=" + fake_driver(scratch / "libcuda.so.1", {"-DVERSION=" + driver})}));
  };
  CHECK_THAT(problems_with("cuda-12.9", "12040").at(0),
             StartsWith("NVRTC 12.9 is newer than the driver, which is for CUDA 12.4.") &&
                 ContainsSubstring("UNSUPPORTED_PTX_VERSION, but loads its CUBINs"));
  CHECK_THAT(problems_with("cuda-13.2", "12090").at(0), ContainsSubstring("refuse its CUBINs"));
  CHECK(problems_with("cuda-12.9", "12090") == Words{});
  CHECK(problems_with("cuda-12.9", "13000") == Words{});
}

TEST_CASE("info says what breaks when NVRTC is newer than nvJitLink") {
  const auto problems_with = [](const std::string& nvrtc, const std::string& linker) {
    return causes(info_row("nvrtc", {"GPUSHIM_NVRTC_PATH=" + libraries_of(nvrtc).string(),
                                     "GPUSHIM_NVJITLINK_PATH=" + libraries_of(linker).string(),
                                     "GPUSHIM_DISABLE=cuda"}));
  };
  CHECK_THAT(problems_with("cuda-12.9", "cuda-12.1").at(0),
             StartsWith("NVRTC 12.9 is newer than nvJitLink 12.1") && ContainsSubstring("LTO-IR"));
  CHECK_THAT(problems_with("cuda-13.2", "cuda-12.9").at(0),
             StartsWith("NVRTC 13.2 is newer than nvJitLink 12.9"));
  CHECK(problems_with("cuda-12.1", "cuda-12.9") == Words{});
}

TEST_CASE("an nvJitLink that does not tell its minor is not taken for 12.0") {
  const Scratch scratch;
  CHECK(causes(info_row("nvrtc",
                        {"GPUSHIM_NVRTC_PATH=" + libraries_of("cuda-12.1").string(),
                         "GPUSHIM_NVJITLINK_PATH=" + fake_library(scratch / "libnvJitLink.so.12"),
                         "GPUSHIM_DISABLE=cuda"})) == Words{});
}

}  // namespace gpushim::test
