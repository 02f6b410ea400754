// The dynamic linker, on Linux and macOS. Each failure takes its dlerror(), so that the host does
// not find it there later.
#ifndef _WIN32
#include <dlfcn.h>

#include "../os.hpp"

namespace gpushim::detail::os {

OpenResult open_library(Arena& arena, const char* name) {
  // An empty name would open the program itself.
  if (*name == '\0') return {};
  // RTLD_NOW, because a symbol that fails to bind later would end the process.
  if (void* handle = dlopen(name, RTLD_NOW | RTLD_LOCAL)) return {handle};
  const char* error = dlerror();
  return {nullptr, error != nullptr ? arena.copy(error) : ""};
}

void* open_if_loaded(const char* path) {
  void* handle = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) dlerror();
  return handle;
}

void close_library(void* handle) { dlclose(handle); }

void* find_symbol(void* handle, const char* symbol) {
  void* address = dlsym(handle, symbol);
  if (address == nullptr) dlerror();
  return address;
}

}  // namespace gpushim::detail::os
#endif
