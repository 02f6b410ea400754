#include GPUSHIM_TOOL_HEADER

#include "backend.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {
namespace {

namespace hiprtc = gpushim::GPUSHIM_TOOL_BINDING;

std::string compile(const std::string& target) {
  hiprtcProgram program = nullptr;
  hiprtc::check(hiprtc::hiprtcCreateProgram(&program, VectorAdd::cuda_source, "add.hip", 0, nullptr,
                                            nullptr));
  const std::string architecture = "--offload-arch=" + target;
  const char* option = architecture.c_str();
  std::size_t size = 0;
  if (const hiprtcResult status = hiprtc::hiprtcCompileProgram(program, 1, &option);
      status != HIPRTC_SUCCESS) {
    hiprtc::check(hiprtc::hiprtcGetProgramLogSize(program, &size));
    std::string log(size, '\0');
    hiprtc::check(hiprtc::hiprtcGetProgramLog(program, log.data()));
    throw std::runtime_error(hiprtc::name(status) + ("\n" + log));
  }
  hiprtc::check(hiprtc::hiprtcGetCodeSize(program, &size));
  std::string code(size, '\0');
  hiprtc::check(hiprtc::hiprtcGetCode(program, code.data()));
  return code;
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return compiler_operations(compile, "hip"); }

}  // namespace gpushim::tool
