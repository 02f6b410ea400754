// What an ELF library says of itself, in a file or in memory.
#ifdef __ELF__
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>
#include <array>

#include "os.hpp"

// The linker's name for the header of the module that we are part of.
extern "C" GPUSHIM_DETAIL_HIDDEN const ElfW(Ehdr)
    __ehdr_start;  // NOLINT(bugprone-reserved-identifier)

namespace gpushim::detail::os {
namespace {

using Address = ElfW(Addr);
using Dynamic = ElfW(Dyn);
using Segment = ElfW(Phdr);

template <typename Value>
const Value* at(Address address) {
  return reinterpret_cast<const Value*>(address);  // NOLINT(performance-no-int-to-ptr)
}

// Where the soname stands, from the entries of a dynamic section.
struct SonamePlace {
  Address strings = 0;
  Address offset = 0;

  // False at the section's end.
  bool take(const Dynamic& entry) {
    if (entry.d_tag == DT_STRTAB) strings = entry.d_un.d_ptr;
    if (entry.d_tag == DT_SONAME) offset = entry.d_un.d_val;
    return entry.d_tag != DT_NULL;
  }
};

const char* soname_in_memory(Address base, const Dynamic* entry) {
  SonamePlace place;
  while (entry != nullptr && place.take(*entry)) ++entry;
  if (place.strings == 0 || place.offset == 0) return "";
  // Some loaders relocate the entry in place, and some do not.
  const Address strings = place.strings < base ? base + place.strings : place.strings;
  return at<char>(strings + place.offset);
}

const link_map* map_of(void* handle) {
  const link_map* map = nullptr;
  return dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0 ? map : nullptr;
}

class Reader {
 public:
  Reader(int file, Address size) : file_(file), size_(size) {}

  File inspect(Text& soname) {
    if (!read_at(0, header_) || std::memcmp(header_.e_ident, ELFMAG, SELFMAG) != 0)
      return File::not_a_library;
    const ElfW(Ehdr)& ours = __ehdr_start;
    if (header_.e_ident[EI_CLASS] != ours.e_ident[EI_CLASS] ||
        header_.e_ident[EI_DATA] != ours.e_ident[EI_DATA] || header_.e_machine != ours.e_machine) {
      return File::wrong_architecture;
    }
    if (header_.e_type != ET_DYN || header_.e_phentsize != sizeof(Segment))
      return File::not_a_library;
    // The table of sections stands last. Nothing loads it, but a file that lacks it is damaged.
    if (header_.e_shoff + (Address{header_.e_shnum} * header_.e_shentsize) > size_)
      return File::cut_short;
    SonamePlace place;
    for (unsigned index = 0; index < header_.e_phnum; ++index) {
      Segment segment{};
      if (!read_segment(index, segment) || segment.p_offset > size_ ||
          segment.p_filesz > size_ - segment.p_offset) {
        return File::cut_short;
      }
      if (segment.p_type == PT_DYNAMIC) read_dynamic(segment, place);
    }
    if (place.strings == 0) return File::not_a_library;
    if (place.offset != 0) add_string_at(place.strings + place.offset, soname);
    return File::library;
  }

 private:
  // Through a window, because each of these structures lies next to the one before.
  template <typename Value>
  bool read_at(Address offset, Value& value) {
    static_assert(sizeof value <= sizeof window_);
    if (offset > size_ || sizeof value > size_ - offset) return false;
    if (offset < start_ || offset + sizeof value > end_) {
      const ssize_t count =
          pread(file_, window_.data(), window_.size(), static_cast<off_t>(offset));
      start_ = offset;
      end_ = offset + (count > 0 ? static_cast<Address>(count) : 0);
      if (offset + sizeof value > end_) return false;
    }
    std::memcpy(&value, window_.data() + (offset - start_), sizeof value);
    return true;
  }

  bool read_segment(unsigned index, Segment& segment) {
    return read_at(header_.e_phoff + (index * sizeof segment), segment);
  }

  void read_dynamic(const Segment& segment, SonamePlace& place) {
    Dynamic entry{};
    for (Address done = 0; done < segment.p_filesz; done += sizeof entry) {
      if (!read_at(segment.p_offset + done, entry) || !place.take(entry)) return;
    }
  }

  void add_string_at(Address address, Text& text) {
    Segment segment{};
    for (unsigned index = 0; index < header_.e_phnum && read_segment(index, segment); ++index) {
      if (segment.p_type != PT_LOAD || address - segment.p_vaddr >= segment.p_filesz) continue;
      std::array<char, 256> name{};
      if (pread(file_, name.data(), name.size() - 1,
                static_cast<off_t>(segment.p_offset + address - segment.p_vaddr)) > 0) {
        text.add({name.data()});
      }
      return;
    }
  }

  int file_;
  Address size_;
  ElfW(Ehdr) header_ {};
  std::array<char, 1024> window_{};
  Address start_ = 0;
  Address end_ = 0;
};

}  // namespace

// The system's loader guards its records with a lock that ThreadSanitizer cannot see. So these two
// read them unwatched, and not through the C library's string functions, which it watches.
__attribute__((no_sanitize("thread"))) void add_path_of(void* handle, Text& path) {
  const link_map* map = map_of(handle);
  const volatile char* name = map != nullptr ? map->l_name : "";
  do {
    std::array<char, 128> piece{};
    std::size_t length = 0;
    while (length < piece.size() && *name != '\0') piece[length++] = *name++;
    path.add(piece.data(), length);
  } while (*name != '\0');
}

__attribute__((no_sanitize("thread"))) const char* soname_of(void* handle) {
  const link_map* map = map_of(handle);
  return map != nullptr ? soname_in_memory(map->l_addr, map->l_ld) : "";
}

void add_loaded_libraries(const char* stem, Text& pairs) {
  struct Query {
    const char* stem;
    Text& pairs;
  } query{stem, pairs};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t, void* context) {
        const Query& wanted = *static_cast<Query*>(context);
        for (unsigned index = 0; index < module->dlpi_phnum; ++index) {
          const Segment& segment = module->dlpi_phdr[index];
          if (segment.p_type != PT_DYNAMIC || *module->dlpi_name == '\0') continue;
          const auto* dynamic = at<Dynamic>(module->dlpi_addr + segment.p_vaddr);
          const char* soname = soname_in_memory(module->dlpi_addr, dynamic);
          if (after(soname, wanted.stem) == nullptr) continue;
          wanted.pairs.add_entry({soname});
          wanted.pairs.add_entry({module->dlpi_name});
        }
        return 0;
      },
      &query);
}

File inspect(const char* path, Text& soname) {
  const int file =
      open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);  // A pipe would wait for a writer.
  if (file < 0) return File::unreadable;
  struct stat status{};
  const File kind = fstat(file, &status) == 0 && S_ISREG(status.st_mode)
                        ? Reader(file, static_cast<Address>(status.st_size)).inspect(soname)
                        : File::unreadable;
  close(file);
  return kind;
}

}  // namespace gpushim::detail::os
#endif
