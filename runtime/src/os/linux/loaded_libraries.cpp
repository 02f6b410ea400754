// What the dynamic linker knows of the libraries that it has loaded.
#ifdef __ELF__
#include <dlfcn.h>

#include "elf.hpp"

// The linker defines it for each module that has a dynamic section.
#ifndef __GLIBC__
extern "C" ElfW(Dyn) _DYNAMIC[];  // NOLINT(bugprone-reserved-identifier,modernize-avoid-c-arrays)
#endif
#pragma weak _DYNAMIC

namespace gpushim::detail::os {
namespace {

const char* soname_of(const Module& module) {
  const char* strings = module.table<char>(DT_STRTAB);
  const elf::Address offset = elf::dynamic_value(module.dynamic, DT_SONAME);
  return strings != nullptr && offset != 0 ? strings + offset : "";
}

const elf::Segment* find_segment(const dl_phdr_info& module, ElfW(Word) type) {
  for (const elf::Segment& segment :
       Span<elf::Segment>{module.dlpi_phdr, module.dlpi_phdr + module.dlpi_phnum}) {
    if (segment.p_type == type) return &segment;
  }
  return nullptr;
}

// The visitor returns true to stop. No module is unloaded while it runs.
template <typename Visitor>
void for_each_module(Visitor visit) {
  dl_iterate_phdr([](dl_phdr_info* module, std::size_t /*size*/,
                     void* visitor) { return (*static_cast<Visitor*>(visitor))(*module) ? 1 : 0; },
                  &visit);
}

// Those whose sonames start with the prefix.
Vector<Module> modules_starting_with(Arena& arena, const char* prefix) {
  Vector<Module> modules(arena);
  std::size_t visited = 0;
  for_each_module([&](const dl_phdr_info& loaded) {
    // musl gives the program a name, and glibc does not.
    const bool is_program = is_musl && visited++ == 0;
    const elf::Segment* dynamic = find_segment(loaded, PT_DYNAMIC);
    if (dynamic == nullptr) return false;
    Module module{loaded.dlpi_addr,
                  elf::at_address<elf::Dynamic>(loaded.dlpi_addr + dynamic->p_vaddr)};
    if (!starts_with(soname_of(module), prefix)) return false;
    // Copied, since another thread may close the library as soon as this returns.
    module.path = is_program ? "" : arena.copy(loaded.dlpi_name);
    module.soname = arena.copy(soname_of(module));
    modules.add(module);
    return false;
  });
  return modules;
}

}  // namespace

bool is_static_program() {
  bool has_interpreter = false;
  for_each_module([&](const dl_phdr_info& program) {
    has_interpreter = find_segment(program, PT_INTERP) != nullptr;
    return true;
  });
  return !has_interpreter;
}

const elf::Dynamic* own_dynamic_section() { return _DYNAMIC; }

Vector<Module> loaded_modules(Arena& arena) { return modules_starting_with(arena, ""); }

// The loader guards its records with a lock that ThreadSanitizer cannot see. So this reads them
// unwatched, and not through the C library's string functions, which it always watches.
__attribute__((no_sanitize("thread"))) Module module_of(Arena& arena, void* handle) {
  const link_map* map = nullptr;
  if (dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) return {};
  const volatile char* name = is_musl && map->l_prev == nullptr ? "" : map->l_name;
  std::size_t length = 0;
  while (name[length] != '\0') ++length;
  char* path = arena.allocate<char>(length + 1);
  if (path == nullptr) return {};
  for (std::size_t index = 0; index < length; ++index) path[index] = name[index];
  Module module{map->l_addr, map->l_ld, path};
  module.soname = soname_of(module);
  return module;
}

LoadedLibrary describe_library(Arena& arena, void* handle) {
  const Module module = module_of(arena, handle);
  return {module.soname, module.path};
}

Vector<LoadedLibrary> loaded_libraries(Arena& arena, const char* prefix) {
  Vector<LoadedLibrary> found(arena);
  for (const Module& module : modules_starting_with(arena, prefix)) {
    if (*module.path != '\0' && *module.soname != '\0') found.add({module.soname, module.path});
  }
  return found;
}

}  // namespace gpushim::detail::os
#endif
