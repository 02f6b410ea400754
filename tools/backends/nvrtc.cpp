#include GPUSHIM_TOOL_HEADER

#include "backend.hpp"
#include "shared/nvrtc_mismatches.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {
namespace {

namespace nvrtc = gpushim::GPUSHIM_TOOL_BINDING;

// Compiles to a CUBIN, because a driver that is older than NVRTC may refuse its PTX.
std::string compile(const std::string& target) {
  nvrtcProgram program = nullptr;
  nvrtc::check(
      nvrtc::nvrtcCreateProgram(&program, VectorAdd::cuda_source, "add.cu", 0, nullptr, nullptr));
  const std::string architecture = "--gpu-architecture=" + target;
  const char* option = architecture.c_str();
  std::size_t size = 0;
  if (const nvrtcResult status = nvrtc::nvrtcCompileProgram(program, 1, &option);
      status != NVRTC_SUCCESS) {
    nvrtc::check(nvrtc::nvrtcGetProgramLogSize(program, &size));
    std::string log(size, '\0');
    nvrtc::check(nvrtc::nvrtcGetProgramLog(program, log.data()));
    throw std::runtime_error(nvrtc::name(status) + ("\n" + log));
  }
  nvrtc::check(nvrtc::nvrtcGetCUBINSize(program, &size));
  std::string cubin(size, '\0');
  nvrtc::check(nvrtc::nvrtcGetCUBIN(program, cubin.data()));
  return cubin;
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() {
  Operations operations = compiler_operations(compile, "cuda");
  operations.examine = find_nvrtc_mismatches;
  return operations;
}

}  // namespace gpushim::tool
