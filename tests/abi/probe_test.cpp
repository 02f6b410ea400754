#include "abi/probe.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/toolchain.hpp"

namespace gpushim::test {

TEST_CASE("the compiler sees the vendor's ABI in our headers, in every view", "[cross]") {
  const std::string binding = GENERATE(from_range(chosen_bindings()));
  CAPTURE(binding);
  check_probe_in_every_view(Subject(binding));
}

TEST_CASE("the probe finds a fault planted in our header", "[slow]") {
  const auto [label, binding, right, wrong, fact] =
      GENERATE(table<std::string, std::string, std::string, std::string, std::string>({
          {"field's size", "cuda13", "  size_t srcXInBytes;", "  int srcXInBytes;",
           "type CUDA_MEMCPY2D_v2.srcXInBytes"},
          {"field's place", "cuda13", "  size_t srcXInBytes;\n  size_t srcY;",
           "  size_t srcY;\n  size_t srcXInBytes;", "offset CUDA_MEMCPY2D_v2.srcY"},
          {"alignment", "cuda13", "ALIGNED(128)", "ALIGNED(64)", "alignment CUtensorMap"},
          {"enumerator", "comgr3", "AMD_COMGR_LANGUAGE_HIP = 3", "AMD_COMGR_LANGUAGE_HIP = 4",
           "value AMD_COMGR_LANGUAGE_HIP"},
          {"constant", "opencl3", "CL_INVALID_VALUE -30", "CL_INVALID_VALUE -31",
           "value CL_INVALID_VALUE"},
          {"parameter", "nvrtc13", "nvrtcVersion(int *major", "nvrtcVersion(long *major",
           "type nvrtcVersion"},
          {"alias", "cuda13", "#define cuCtxCreate cuCtxCreate_v4",
           "#define cuCtxCreate cuCtxCreate_v2", "expansion cuCtxCreate"},
          {"symbol", "nvrtc13", "int *minor) ", "int *minor) __asm__(\"other\") ", "symbol other"},
          {"bit-field", "hip7", "hasDoubles : 1", "hasDoubles : 2",
           "bits hipDeviceArch_t.hasDoubles"},
          {"default argument", "hip7", "DEFAULT(hipMemcpyHostToDevice)",
           "DEFAULT(hipMemcpyDefault)", "default hipMemcpyToSymbol kind"},
      }));
  CAPTURE(label);
  Subject subject(binding);
  Scratch copy;
  fs::copy(subject.folder, copy.path(), fs::copy_options::recursive);
  subject.folder = copy.path();
  for (const fs::path& header : fs::recursive_directory_iterator(copy / "include")) {
    if (header.extension() == ".h")
      copy.write(header, gen::replace_all(read(header), right, wrong));
  }
  const Words command =
      label == "default argument" ? subject.cxx_compiler() : compiler("gcc", "gnu11");
  CHECK_THAT(gen::join(probe_differences(subject, command), "\n"),
             Catch::Matchers::ContainsSubstring("ours: " + fact));
}

}  // namespace gpushim::test
