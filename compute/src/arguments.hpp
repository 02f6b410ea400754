// Checks a launch's arguments against the kernel's parameters.
#pragma once

#include "state.hpp"

namespace gpushim::compute::detail {

inline BufferState& buffer_at(const Arguments& arguments, std::size_t index) {
  return *static_cast<BufferState*>(const_cast<void*>(arguments.addresses[index]));
}

inline bool is_buffer_at(const Arguments& arguments, std::size_t index) {
  return arguments.infos[index].kind == ArgumentInfo::Kind::buffer;
}

// Throws unless the kernel can take the arguments. It gives each buffer its storage, and moves a
// last LocalMemory into arguments.local_memory. Returns whether any argument is an OpenCL
// sub-buffer.
bool check_arguments(const Function& function, const QueueState& queue, Arguments& arguments);

}  // namespace gpushim::compute::detail
