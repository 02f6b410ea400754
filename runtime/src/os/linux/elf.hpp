// ELF's structures, for this architecture.
#pragma once
#ifdef __ELF__

#include <link.h>

namespace gpushim::detail::os::elf {

using Address = ElfW(Addr);
using Dynamic = ElfW(Dyn);
using Header = ElfW(Ehdr);
using Segment = ElfW(Phdr);

// The value of a dynamic section's entry, or 0 if it has none with that tag.
inline Address dynamic_value(const Dynamic* entry, ElfW(Sxword) tag) {
  for (; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

}  // namespace gpushim::detail::os::elf
#endif
