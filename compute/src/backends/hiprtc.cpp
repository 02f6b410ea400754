#include "hiprtc.hpp"

#include <gpushim/hiprtc.hpp>

#ifndef _WIN32
#include <dlfcn.h>
#endif

#include "../environment.hpp"
#include "rtc.hpp"
#include "toolkit_headers.hpp"

namespace gpushim::compute::detail {
namespace {

struct Hiprtc {
  using Program = hiprtcProgram;
  static constexpr Checker<hiprtc::check> check{};
  static constexpr auto create = hiprtc::hiprtcCreateProgram;
  static constexpr auto destroy = hiprtc::hiprtcDestroyProgram;
  static constexpr auto compile = hiprtc::hiprtcCompileProgram;
  static constexpr auto log_size = hiprtc::hiprtcGetProgramLogSize;
  static constexpr auto log = hiprtc::hiprtcGetProgramLog;
  static constexpr auto add_name = hiprtc::hiprtcAddNameExpression;
  static constexpr auto lowered_name = hiprtc::hiprtcGetLoweredName;

  static std::string code(hiprtcProgram program) {
    return fetch<Hiprtc>(program, hiprtc::hiprtcGetCodeSize, hiprtc::hiprtcGetCode);
  }
};

// The compiler warns of a comma that has no effect, and then quotes the line.
bool shows_vector_literal(const std::string& log) {
  constexpr std::string_view warning = "left operand of comma operator has no effect";
  for (std::size_t at = log.find(warning); at != std::string::npos;
       at = log.find(warning, at + 1)) {
    const std::size_t quote = log.find('\n', at) + 1;
    if (log.find(")(", quote) < log.find('\n', quote)) return true;
  }
  return false;
}

#ifdef _WIN32
// COMGR's name differs between releases, and it comes in hipRTC's folder.
std::string comgr_identity() {
  const char* hiprtc_path = gpushim_path(hiprtc::library());
  if (hiprtc_path == nullptr) return "";
  std::string identity;
  std::error_code error;
  for (const auto& file :
       fs::directory_iterator(path_from_utf8(hiprtc_path).parent_path(), error)) {
    if (utf8_of(file.path().filename()).rfind("amd_comgr", 0) == 0)
      identity += " " + file_identity(utf8_of(file.path()).c_str());
  }
  return identity;
}
#else
// Loading hipRTC has loaded its COMGR. The COMGR binding's own search might find another copy.
std::string comgr_identity() {
  std::string identity;
  for (const char* name : {"libamd_comgr.so.2", "libamd_comgr.so.3"}) {
    const Owned library(dlopen(name, RTLD_LAZY | RTLD_NOLOAD), [](void* handle) {
      if (handle != nullptr) dlclose(handle);
    });
    void* symbol = library ? dlsym(library.get(), "amd_comgr_get_version") : nullptr;
    Dl_info info{};
    if (symbol == nullptr || dladdr(symbol, &info) == 0) continue;
    std::size_t major = 0;
    std::size_t minor = 0;
    reinterpret_cast<void (*)(std::size_t*, std::size_t*)>(symbol)(&major, &minor);
    identity += join({" ", major, ".", minor, " ", file_identity(info.dli_fname)});
  }
  return identity;
}
#endif

}  // namespace

std::optional<std::pair<int, int>> hiprtc_version() {
  std::pair<int, int> found;
  if (hiprtc::hiprtcVersion(&found.first, &found.second) != HIPRTC_SUCCESS) return std::nullopt;
  return found;
}

std::string hiprtc_identity() {
  const std::pair<int, int> version = hiprtc_version().value_or(std::pair(0, 0));
  return join({"hipRTC ", version, " ", file_identity(gpushim_path(hiprtc::library())), "\nCOMGR",
               comgr_identity()});
}

std::vector<fs::path> hiprtc_toolkit_folders() {
  return folders_beside(hiprtc::library(), "hip/hip_fp16.h");
}

Compiled compile_with_hiprtc(const Device& device, const std::string& architecture,
                             const Source& source) {
  const bool has_target = has_flag(source, {"--offload-arch", "--gpu-architecture"});
  Compiled compiled =
      compile_with<Hiprtc>(device, source, has_target ? "" : "--offload-arch=" + architecture);
  if (source.has_prelude && shows_vector_literal(compiled.log)) {
    fail_to_compile(
        device, source,
        compiled.log +
            "HIP reads a literal such as (float4)(1, 2, 3, 4) as a cast of its "
            "last number, and a macro or a header on disk hides this one. Use make_float4.\n");
  }
  return compiled;
}

}  // namespace gpushim::compute::detail
