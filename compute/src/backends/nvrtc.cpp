#include "nvrtc.hpp"

#include <gpushim/nvrtc.hpp>

#include <stdexcept>

#include "../environment.hpp"
#include "rtc.hpp"
#include "toolkit_headers.hpp"

namespace gpushim::compute::detail {
namespace {

struct Nvrtc {
  using Program = nvrtcProgram;
  static constexpr Checker<nvrtc::check> check{};
  static constexpr auto create = nvrtc::nvrtcCreateProgram;
  static constexpr auto destroy = nvrtc::nvrtcDestroyProgram;
  static constexpr auto compile = nvrtc::nvrtcCompileProgram;
  static constexpr auto log_size = nvrtc::nvrtcGetProgramLogSize;
  static constexpr auto log = nvrtc::nvrtcGetProgramLog;
  static constexpr auto add_name = nvrtc::nvrtcAddNameExpression;
  static constexpr auto lowered_name = nvrtc::nvrtcGetLoweredName;

  // There is no CUBIN for a virtual architecture.
  static std::string code(nvrtcProgram program) {
    std::string cubin = fetch<Nvrtc>(program, nvrtc::nvrtcGetCUBINSize, nvrtc::nvrtcGetCUBIN);
    return cubin.empty() ? fetch<Nvrtc>(program, nvrtc::nvrtcGetPTXSize, nvrtc::nvrtcGetPTX)
                         : cubin;
  }
};

// Returns the -arch flag. It asks for a CUBIN if NVRTC knows the device, because a driver refuses
// PTX from a newer NVRTC. For a device that is newer than NVRTC it asks for PTX, which that
// device's driver is new enough to compile.
std::string nvrtc_target(const Device& device) {
  int count = 0;
  Nvrtc::check(nvrtc::nvrtcGetNumSupportedArchs(&count), "start the compiler");
  std::vector<int> known(static_cast<std::size_t>(count));
  Nvrtc::check(nvrtc::nvrtcGetSupportedArchs(known.data()), "start the compiler");
  const int wanted = (device.version.first * 10) + device.version.second;
  int best = 0;
  for (const int architecture : known) {
    if (architecture <= wanted) best = std::max(best, architecture);
  }
  if (best == 0) {
    throw std::runtime_error(join({device, " has compute capability ", device.version,
                                   ", which NVRTC ", nvrtc_version().value_or(std::pair(0, 0)),
                                   " has dropped; set GPUSHIM_NVRTC_PATH to an older NVRTC"}));
  }
  return join({best == wanted ? "-arch=sm_" : "-arch=compute_", best});
}

}  // namespace

std::optional<std::pair<int, int>> nvrtc_version() {
  std::pair<int, int> version;
  if (nvrtc::nvrtcVersion(&version.first, &version.second) != NVRTC_SUCCESS) return std::nullopt;
  return version;
}

std::string nvrtc_identity() {
  const std::pair<int, int> version = nvrtc_version().value_or(std::pair(0, 0));
  return join({"NVRTC ", version, " ", file_identity(gpushim_path(nvrtc::library()))});
}

std::vector<fs::path> nvrtc_toolkit_folders() {
  return folders_beside(nvrtc::library(), "cuda_fp16.h");
}

Compiled compile_with_nvrtc(const Device& device, const Source& source) {
  const bool has_target = has_flag(source, {"-arch", "--gpu-architecture"});
  return compile_with<Nvrtc>(device, source, has_target ? "" : nvrtc_target(device));
}

}  // namespace gpushim::compute::detail
