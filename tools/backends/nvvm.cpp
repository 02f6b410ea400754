#include <cstring>

#include GPUSHIM_TOOL_HEADER

#include "backend.hpp"

namespace gpushim::tool {
namespace {

namespace nvvm = gpushim::GPUSHIM_TOOL_BINDING;

// The kernel of vector_add.hpp.
constexpr const char* source = R"(
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

define void @add(i32* %a, i32* %b, i32* %sum, i32 %count) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %width
  %i = add i32 %first, %thread
  %is_inside = icmp ult i32 %i, %count
  br i1 %is_inside, label %inside, label %done
inside:
  %a_i = getelementptr i32, i32* %a, i32 %i
  %b_i = getelementptr i32, i32* %b, i32 %i
  %sum_i = getelementptr i32, i32* %sum, i32 %i
  %x = load i32, i32* %a_i
  %y = load i32, i32* %b_i
  %z = add i32 %x, %y
  store i32 %z, i32* %sum_i
  br label %done
done:
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{void (i32*, i32*, i32*, i32)* @add, !"kernel", i32 1}
!nvvmir.version = !{!1}
!1 = !{i32 2, i32 0}
)";

// The target is a name such as "sm_80".
std::string compile(const std::string& target) {
  nvvmProgram program = nullptr;
  nvvm::check(nvvm::nvvmCreateProgram(&program));
  nvvm::check(nvvm::nvvmAddModuleToProgram(program, source, std::strlen(source), "add.ll"));
  const std::string architecture = "-arch=compute" + target.substr(target.find('_'));
  const char* option = architecture.c_str();
  std::size_t size = 0;
  if (const nvvmResult status = nvvm::nvvmCompileProgram(program, 1, &option);
      status != NVVM_SUCCESS) {
    nvvm::check(nvvm::nvvmGetProgramLogSize(program, &size));
    std::string log(size, '\0');
    nvvm::check(nvvm::nvvmGetProgramLog(program, log.data()));
    throw std::runtime_error(nvvm::name(status) + ("\n" + log));
  }
  nvvm::check(nvvm::nvvmGetCompiledResultSize(program, &size));
  std::string ptx(size, '\0');
  nvvm::check(nvvm::nvvmGetCompiledResult(program, ptx.data()));
  return ptx;
}

Checked check() {
  const Operations cuda = backend_for("cuda").operations();
  const std::string target = cuda.target();
  const std::string ptx = compile(target);
  if (ptx.find(".target " + target) == std::string::npos ||
      ptx.find(".entry add(") == std::string::npos)
    throw std::runtime_error("the compiler's output is not PTX that holds the kernel");
  try {
    return cuda.launch(ptx);
  } catch (const Error& error) {
    if (std::strcmp(error.name(), "CUDA_ERROR_UNSUPPORTED_PTX_VERSION") != 0) throw;
    return {{}, target, "the driver is too old for this NVVM's PTX"};
  }
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
