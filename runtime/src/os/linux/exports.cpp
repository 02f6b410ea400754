// Looks up symbols as a direct link would, without glibc's dlsym. That waits for the lock that
// dlopen and dlclose hold while they run a plugin's constructors and destructors.
#ifdef __ELF__
#include <dlfcn.h>
#include <sys/auxv.h>

#include "../../support/paths.hpp"
#include "elf.hpp"

namespace gpushim::detail::os {
namespace {

bool has_module(const Vector<Module>& modules, const Module& wanted) {
  for (const Module& module : modules) {
    if (module.dynamic == wanted.dynamic) return true;
  }
  return false;
}

// The loader uses the first module that answers to the name, and so does this.
const Module* find_module(const Vector<Module>& loaded, const char* name) {
  for (const Module& module : loaded) {
    if (equal(module.soname, name) || equal(file_name(module.path), file_name(name)))
      return &module;
    if (is_musl && starts_with(name, "libc.") && is_c_library(module)) return &module;
  }
  return nullptr;
}

void add_dependencies(Module module, const Vector<Module>& loaded, Vector<Module>& found) {
  for (const elf::Dynamic* entry = module.dynamic; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag != DT_NEEDED) continue;
    const Module* needed = find_module(loaded, module.table<char>(DT_STRTAB) + entry->d_un.d_val);
    if (needed != nullptr && !has_module(found, *needed)) found.add(*needed);
  }
}

// The loader loads the preloaded libraries, and then those that the program names. This finds them
// so, and not from LD_PRELOAD, which may have been cleared and is not their only source.
Vector<Module> preloaded_modules(Arena& arena) {
  const Vector<Module> loaded = loaded_modules(arena);
  Vector<Module> preloaded(arena);
  Vector<Module> linked(arena);
  if (!loaded.empty()) add_dependencies(*loaded.begin(), loaded, linked);
  std::size_t linked_to_come = linked.size();
  for (const Module& module : loaded) {
    if (linked_to_come == 0) break;
    if (module.dynamic == own_dynamic_section()) {
      // A hook that uses gpushim itself must reach only the hooks that follow it.
      preloaded = Vector<Module>(arena);
    }
    if (has_module(linked, module)) {
      --linked_to_come;
    } else if (module.dynamic != own_dynamic_section() && !is_bare_name(module.path)) {
      preloaded.add(module);
    }
  }
  return preloaded;
}

GPUSHIM_DETAIL_CALLS_OUT void* address_of(const Module& module, const elf::Symbol& symbol) {
  const elf::Address address = (symbol.st_shndx != SHN_ABS ? module.base : 0) + symbol.st_value;
  void* function = const_cast<void*>(elf::at_address<void>(address));
  if (ELF64_ST_TYPE(symbol.st_info) != STT_GNU_IFUNC) return function;
  // It is a function that chooses the implementation for this processor.
  return reinterpret_cast<void* (*)(unsigned long)>(function)(getauxval(AT_HWCAP));
}

void* find_in_modules(Span<Module> modules, const char* symbol) {
  for (const Module& module : modules) {
    if (const elf::Symbol* found = find_definition(module, symbol))
      return address_of(module, *found);
  }
  return nullptr;
}

// Under the drop-in SDK, a program expects a direct link, and may look for a function with dlsym.
bool stands_for_a_global_library([[maybe_unused]] Arena& arena) {
#ifdef GPUSHIM_DETAIL_IN_SDK
  for (const Module& module : loaded_modules(arena)) {
    if (module.dynamic == own_dynamic_section()) return *module.path == '\0';
  }
#endif
  return false;
}

}  // namespace

Exports exports_of(Arena& arena, void* handle) {
  // musl runs constructors without its lock. It also keeps rejected libraries loaded, and takes no
  // notice of sonames, so only it knows which module a dependency is.
  if (is_musl) return {handle, {}, {}};
  const Module library = module_of(arena, handle);
  // The program's own handle, and a filter library, stand for modules that only the loader knows.
  if (*library.path == '\0' || elf::dynamic_value(library.dynamic, DT_FILTER) != 0 ||
      elf::dynamic_value(library.dynamic, DT_AUXILIARY) != 0)
    return {handle, {}, {}};
  const Vector<Module> loaded = loaded_modules(arena);
  Vector<Module> modules(arena);
  modules.add(library);
  for (std::size_t index = 0; index < modules.size(); ++index)
    add_dependencies(modules.begin()[index], loaded, modules);
  return {handle, modules.span(), {}};
}

void add_hooks(Arena& arena, Exports& exports, const char* prefix) {
  const Module library = module_of(arena, exports.handle);
  Vector<Module> hooks(arena);
  for (const Module& module : preloaded_modules(arena)) {
    const bool is_a_copy = module.dynamic == library.dynamic ||
                           (*prefix != '\0' && starts_with(module.soname, prefix));
    if (!is_a_copy && replaces_a_function_of(module, library)) hooks.add(module);
  }
  if (hooks.empty() && !stands_for_a_global_library(arena)) return;
  // RTLD_NEXT sees only global libraries. With the library loaded, only memory can be lacking.
  if (dlopen(library.path, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL) == nullptr) {
    dlerror();
    arena.note_error(ENOMEM);
  }
  exports.hooks = hooks.span();
}

void* find_symbol(const Exports& exports, const char* symbol) {
  if (void* hook = find_in_modules(exports.hooks, symbol)) return hook;
  if (exports.modules.begin() != exports.modules.end())
    return find_in_modules(exports.modules, symbol);
  void* address = dlsym(exports.handle, symbol);
  if (address == nullptr) dlerror();
  return address;
}

}  // namespace gpushim::detail::os
#endif
