#include <cstring>

#include GPUSHIM_TOOL_HEADER

#include "backend.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {
namespace {

namespace nvfatbin = gpushim::GPUSHIM_TOOL_BINDING;

// The architecture that the PTX names.
constexpr const char* architecture = "50";

std::string pack() {
  const char* option = "-compress=false";  // So that the kernel can be found in the result.
  nvFatbinHandle handle = nullptr;
  nvfatbin::check(nvfatbin::nvFatbinCreate(&handle, &option, 1));
  nvfatbin::check(nvfatbin::nvFatbinAddPTX(handle, VectorAdd::ptx, std::strlen(VectorAdd::ptx) + 1,
                                           architecture, "add", ""));
  std::size_t size = 0;
  nvfatbin::check(nvfatbin::nvFatbinSize(handle, &size));
  std::string fatbin(size, '\0');
  nvfatbin::check(nvfatbin::nvFatbinGet(handle, fatbin.data()));
  return fatbin;
}

Checked check() {
  const std::string fatbin = pack();
  if (fatbin.rfind("\x50\xED\x55\xBA", 0) != 0 || fatbin.find(".entry add(") == std::string::npos)
    throw std::runtime_error("the output is not a fat binary that holds the kernel");
  return {backend_for("cuda").operations().launch(fatbin).devices,
          std::string("sm_") + architecture};
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
