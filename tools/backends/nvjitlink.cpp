#include <cstring>

#include GPUSHIM_TOOL_HEADER

#include "backend.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {
namespace {

namespace nvjitlink = gpushim::GPUSHIM_TOOL_BINDING;

std::string compile(const std::string& target) {
  const std::string architecture = "-arch=" + target;
  const char* option = architecture.c_str();
  nvJitLinkHandle linker = nullptr;
  nvjitlink::check(nvjitlink::nvJitLinkCreate(&linker, 1, &option));
  nvjitlink::check(nvjitlink::nvJitLinkAddData(linker, NVJITLINK_INPUT_PTX, VectorAdd::ptx,
                                               std::strlen(VectorAdd::ptx) + 1, "add.ptx"));
  nvjitlink::check(nvjitlink::nvJitLinkComplete(linker));
  std::size_t size = 0;
  nvjitlink::check(nvjitlink::nvJitLinkGetLinkedCubinSize(linker, &size));
  std::string cubin(size, '\0');
  nvjitlink::check(nvjitlink::nvJitLinkGetLinkedCubin(linker, cubin.data()));
  return cubin;
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return compiler_operations(compile, "cuda"); }

}  // namespace gpushim::tool
