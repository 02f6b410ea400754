// What an ELF library says of itself, in a file or in memory.
#ifdef __ELF__
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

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
};

SonamePlace find_soname(const Dynamic* entry) {
  SonamePlace place;
  for (; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_STRTAB) place.strings = entry->d_un.d_ptr;
    if (entry->d_tag == DT_SONAME) place.offset = entry->d_un.d_val;
  }
  return place;
}

const char* soname_in_memory(Address base, const Dynamic* entry) {
  const SonamePlace place = find_soname(entry);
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
  Reader(Arena& arena, int file, Address size) : arena_(arena), file_(file), size_(size) {}

  File inspect(const char** soname) {
    const auto* header = read_at<ElfW(Ehdr)>(0, sizeof(ElfW(Ehdr)));
    if (header == nullptr || after(reinterpret_cast<const char*>(header), ELFMAG) == nullptr)
      return File::not_a_library;
    const ElfW(Ehdr)& ours = __ehdr_start;
    if (header->e_ident[EI_CLASS] != ours.e_ident[EI_CLASS] ||
        header->e_ident[EI_DATA] != ours.e_ident[EI_DATA] || header->e_machine != ours.e_machine) {
      return File::wrong_architecture;
    }
    if (header->e_type != ET_DYN || header->e_phentsize != sizeof(Segment))
      return File::not_a_library;
    const auto* first = read_at<Segment>(header->e_phoff, header->e_phnum * sizeof(Segment));
    // The table of sections stands last. Nothing loads it, but a file that lacks it is damaged.
    if (first == nullptr || !holds(header->e_shoff, Address{header->e_shnum} * header->e_shentsize))
      return File::cut_short;
    const Segment* end = first + header->e_phnum;
    const Segment* dynamic = nullptr;
    for (const Segment* segment = first; segment != end; ++segment) {
      if (!holds(segment->p_offset, segment->p_filesz)) return File::cut_short;
      if (segment->p_type == PT_DYNAMIC && segment->p_filesz != 0) dynamic = segment;
    }
    if (dynamic == nullptr) return File::not_a_library;
    if (soname != nullptr) read_soname(*dynamic, first, end, *soname);
    return File::library;
  }

 private:
  [[nodiscard]] bool holds(Address offset, Address size) const {
    return offset <= size_ && size <= size_ - offset;
  }

  // Zeros follow it, for as long as an entry of the dynamic section.
  const void* read_bytes(Address offset, Address size) {
    constexpr Address largest_part = Address{1} << 22U;
    char* bytes = holds(offset, size) && size <= largest_part
                      ? arena_.allocate(size + (2 * sizeof(Dynamic)))
                      : nullptr;
    return bytes != nullptr && pread(file_, bytes, size, static_cast<off_t>(offset)) ==
                                   static_cast<ssize_t>(size)
               ? bytes
               : nullptr;
  }

  template <typename Value>
  const Value* read_at(Address offset, Address size) {
    return static_cast<const Value*>(read_bytes(offset, size));
  }

  void read_soname(const Segment& dynamic, const Segment* segment, const Segment* end,
                   const char*& soname) {
    const SonamePlace place = find_soname(read_at<Dynamic>(dynamic.p_offset, dynamic.p_filesz));
    for (; place.offset != 0 && segment != end; ++segment) {
      const Address inside = place.strings + place.offset - segment->p_vaddr;
      if (segment->p_type != PT_LOAD || inside >= segment->p_filesz) continue;
      constexpr Address longest_name = 255;
      const Address rest = segment->p_filesz - inside;
      const char* name =
          read_at<char>(segment->p_offset + inside, rest < longest_name ? rest : longest_name);
      if (name != nullptr) soname = name;
    }
  }

  Arena& arena_;
  int file_;
  Address size_;
};

}  // namespace

// The system's loader guards its records with a lock that ThreadSanitizer cannot see. So these two
// read them unwatched, and not through the C library's string functions, which it watches.
__attribute__((no_sanitize("thread"))) const char* path_of(Arena& arena, void* handle) {
  const link_map* map = map_of(handle);
  const volatile char* name = map != nullptr ? map->l_name : "";
  std::size_t length = 0;
  while (name[length] != '\0') ++length;
  char* copy = arena.allocate(length);
  if (copy == nullptr) return "";
  while (length-- != 0) copy[length] = name[length];
  return copy;
}

__attribute__((no_sanitize("thread"))) const char* soname_of(void* handle) {
  const link_map* map = map_of(handle);
  return map != nullptr ? soname_in_memory(map->l_addr, map->l_ld) : "";
}

List loaded_libraries(Arena& arena, const char* stem) {
  struct Query {
    Arena& arena;
    const char* stem;
    List pairs;
  } query{arena, stem, ""};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t, void* context) {
        Query& wanted = *static_cast<Query*>(context);
        for (unsigned index = 0; index < module->dlpi_phnum; ++index) {
          const Segment& segment = module->dlpi_phdr[index];
          if (segment.p_type != PT_DYNAMIC || *module->dlpi_name == '\0') continue;
          const auto* dynamic = at<Dynamic>(module->dlpi_addr + segment.p_vaddr);
          const char* soname = soname_in_memory(module->dlpi_addr, dynamic);
          if (*soname == '\0' || after(soname, wanted.stem) == nullptr) continue;
          wanted.pairs =
              wanted.arena.append(wanted.arena.append(wanted.pairs, soname), module->dlpi_name);
        }
        return 0;
      },
      &query);
  return query.pairs;
}

File inspect(Arena& arena, const char* path, const char** soname) {
  struct stat status;
  if (stat(path, &status) != 0) return File::absent;
  if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? File::folder : File::special;
  const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return File::unreadable;
  const File kind = Reader(arena, file, static_cast<Address>(status.st_size)).inspect(soname);
  close(file);
  return kind;
}

}  // namespace gpushim::detail::os
#endif
