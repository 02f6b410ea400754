// ELF's structures, for this architecture.
#pragma once
#ifdef __ELF__

#include <link.h>

#include "../os.hpp"

namespace gpushim::detail::os::elf {

using Address = ElfW(Addr);
using Dynamic = ElfW(Dyn);
using Header = ElfW(Ehdr);
using Segment = ElfW(Phdr);
using Symbol = ElfW(Sym);

// The value of a dynamic section's entry, or 0 if it has none with that tag.
inline Address dynamic_value(const Dynamic* entry, ElfW(Sxword) tag) {
  for (; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

template <typename Value>
const Value* at_address(Address address) {
  return reinterpret_cast<const Value*>(address);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace gpushim::detail::os::elf

namespace gpushim::detail::os {

// A loaded program or library. Its tables may be read only while something keeps it loaded.
struct Module {
  elf::Address base;
  const elf::Dynamic* dynamic;
  const char* path = "";  // Empty for the program.
  const char* soname = "";

  // The table that an entry of the dynamic section points to, or null.
  template <typename Item>
  [[nodiscard]] const Item* table(ElfW(Sxword) tag) const {
    const elf::Address address = elf::dynamic_value(dynamic, tag);
    // Some loaders relocate the entry in place, and some do not.
    return address != 0 ? elf::at_address<Item>(address < base ? base + address : address)
                        : nullptr;
  }
};

// In the order in which they were loaded, the program first.
Vector<Module> loaded_modules(Arena& arena);

// That of the module that this code is part of. Null in a static program.
const elf::Dynamic* own_dynamic_section();

Module module_of(Arena& arena, void* handle);

// The definition that dlsym would choose in this module, or null.
const elf::Symbol* find_definition(const Module& module, const char* name);

// musl's C library is also its dynamic linker. It has that file's name, and may have no soname.
inline bool is_c_library(const Module& module) {
  return find_definition(module, "_dl_debug_addr") != nullptr;
}

// Whether the first module exports a function that the second defines too.
bool replaces_a_function_of(const Module& hook, const Module& library);

}  // namespace gpushim::detail::os
#endif
