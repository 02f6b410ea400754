#include "nvrtc_mismatches.hpp"

#include <tuple>

#include "messages.hpp"
#include "os/os.hpp"
#include "probe.hpp"

namespace gpushim::tool {
namespace {

// A library that is absent or gives no version is not known to be older.
bool is_older(gpushim_version_number first, gpushim_version_number second) {
  return first.major != 0 &&
         std::tie(first.major, first.minor) < std::tie(second.major, second.minor);
}

// Before 12.3, only the name of nvJitLink's file has its minor, and a wheel's file is named
// libnvJitLink.so.12. A DLL's name never has it.
gpushim_version_number newest_possible(const LibraryFacts& linker) {
  const std::string extension = os::to_text(os::to_path(linker.file).extension());
  const bool is_unknown = linker.version.major == 12 && linker.version.minor == 0 &&
                          (extension == ".12" || extension == ".dll");
  return is_unknown ? gpushim_version_number{12, 2} : linker.version;
}

Problem old_driver(gpushim_version_number nvrtc, gpushim_version_number driver) {
  const bool is_same_major = nvrtc.major == driver.major;
  return {"NVRTC " + version_text(nvrtc) + " is newer than the driver, which is for CUDA " +
              version_text(driver) +
              ". The driver refuses its PTX with CUDA_ERROR_UNSUPPORTED_PTX_VERSION, " +
              (is_same_major ? "but loads its CUBINs." : "and may refuse its CUBINs too."),
          std::string(is_same_major ? "Compile to a CUBIN, update" : "Update") +
              " the driver, or use NVRTC " + version_text(driver) + " or older.",
          Problem::Kind::mismatch};
}

Problem old_linker(gpushim_version_number nvrtc, const LibraryFacts& linker) {
  return {"NVRTC " + version_text(nvrtc) + " is newer than nvJitLink " +
              version_text(linker.version) + " (" + linker.file +
              "), which cannot link its PTX or LTO-IR.",
          "Use nvJitLink " + version_text(nvrtc) + ", or take both from one toolkit.",
          Problem::Kind::mismatch};
}

}  // namespace

Problems find_nvrtc_mismatches(const Examination& nvrtc) {
  const gpushim_version_number version = nvrtc.library.version;
  Problems problems;
  const LibraryFacts driver = probe_partner(nvrtc.library, "cuda", nvrtc.limit);
  if (is_older(driver.version, version)) problems.push_back(old_driver(version, driver.version));
  const LibraryFacts linker = probe_partner(nvrtc.library, "nvjitlink", nvrtc.limit);
  if (is_older(newest_possible(linker), version)) problems.push_back(old_linker(version, linker));
  return problems;
}

}  // namespace gpushim::tool
