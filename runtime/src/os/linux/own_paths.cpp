// Where the program, and the module that this code is part of, were loaded from.
#ifdef __ELF__
#include <sys/auxv.h>

#include "elf.hpp"

namespace gpushim::detail::os {
namespace {

const char* running_file(Arena& arena) {
  constexpr const char* link = "/proc/self/exe";
  const char* path = real_path(arena, link);
  return equal(path, link) ? "" : path;
}

}  // namespace

const char* program_path(Arena& arena) {
  if (getauxval(AT_SECURE) != 0) return "";
  const char* running = running_file(arena);
  const char* started = elf::at_address<char>(getauxval(AT_EXECFN));
  // That may name a script, or be relative to a working directory that has changed.
  const char* path = started != nullptr ? absolute_path(arena, started) : "";
  return equal(real_path(arena, path), running) ? path : running;
}

const char* own_module_path(Arena& arena) {
  if (getauxval(AT_SECURE) != 0) return "";
  for (const Module& module : loaded_modules(arena)) {
    if (module.dynamic != own_dynamic_section()) continue;
    if (*module.path == '\0') return running_file(arena);
    return is_absolute(module.path) ? module.path : "";
  }
  return "";
}

}  // namespace gpushim::detail::os
#endif
