// What the dynamic linker knows of the libraries that it has loaded.
#ifdef __ELF__
#include <dlfcn.h>

#include "../os.hpp"
#include "elf.hpp"

namespace gpushim::detail::os {
namespace {

template <typename Value>
const Value* at_address(elf::Address address) {
  return reinterpret_cast<const Value*>(address);  // NOLINT(performance-no-int-to-ptr)
}

const char* soname_in_memory(elf::Address base, const elf::Dynamic* entries) {
  const elf::Address strings = elf::dynamic_value(entries, DT_STRTAB);
  const elf::Address offset = elf::dynamic_value(entries, DT_SONAME);
  if (strings == 0 || offset == 0) return "";
  // Some loaders relocate the entry in place, and some do not.
  return at_address<char>((strings < base ? base + strings : strings) + offset);
}

}  // namespace

// The loader guards its records with a lock that ThreadSanitizer cannot see. So this reads them
// unwatched, and not through the C library's string functions, which it always watches.
__attribute__((no_sanitize("thread"))) LoadedLibrary describe_library(Arena& arena, void* handle) {
  const link_map* map = nullptr;
  if (dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) return {"", ""};
  const volatile char* name = map->l_name;
  std::size_t length = 0;
  while (name[length] != '\0') ++length;
  char* path = arena.allocate<char>(length + 1);
  if (path == nullptr) return {"", ""};
  for (std::size_t index = 0; index < length; ++index) path[index] = name[index];
  return {soname_in_memory(map->l_addr, map->l_ld), path};
}

Vector<LoadedLibrary> loaded_libraries(Arena& arena, const char* prefix) {
  struct Query {
    Arena& arena;
    const char* prefix;
    Vector<LoadedLibrary> found;
  } query{arena, prefix, Vector<LoadedLibrary>(arena)};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t /*size*/, void* context) {
        Query& wanted = *static_cast<Query*>(context);
        for (const elf::Segment& segment :
             Span<elf::Segment>{module->dlpi_phdr, module->dlpi_phdr + module->dlpi_phnum}) {
          if (segment.p_type != PT_DYNAMIC || *module->dlpi_name == '\0') continue;
          const char* soname = soname_in_memory(
              module->dlpi_addr, at_address<elf::Dynamic>(module->dlpi_addr + segment.p_vaddr));
          // Copied, since another thread may close the library as soon as this returns.
          if (*soname != '\0' && starts_with(soname, wanted.prefix))
            wanted.found.add({wanted.arena.copy(soname), wanted.arena.copy(module->dlpi_name)});
        }
        return 0;
      },
      &query);
  return query.found;
}

}  // namespace gpushim::detail::os
#endif
