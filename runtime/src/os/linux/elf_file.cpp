// Reads an ELF file that has not been loaded.
#ifdef __ELF__
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../os.hpp"
#include "elf.hpp"
#include "mapped_file.hpp"

// The linker's name for the header of the module that this code is part of.
extern "C" GPUSHIM_DETAIL_HIDDEN const ElfW(Ehdr)
    __ehdr_start;  // NOLINT(bugprone-reserved-identifier)

namespace gpushim::detail::os {
namespace {

class ElfReader {
 public:
  ElfReader(Arena& arena, int file, elf::Address size) : arena_(arena), file_(file), size_(size) {}

  FileInfo inspect(Linkage* linkage) {
    const auto* header = read_items<elf::Header>(0, 1);
    if (header == nullptr || std::memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
      return {FileKind::not_a_library};
    if (!is_our_architecture(*header)) return {FileKind::wrong_architecture};
    if (header->e_type != ET_DYN || header->e_phentsize != sizeof(elf::Segment))
      return {FileKind::not_a_library};

    const auto* first = read_items<elf::Segment>(header->e_phoff, header->e_phnum);
    // The section table stands last. Nothing loads it, but a file that lacks it is damaged.
    const elf::Address section_bytes = elf::Address{header->e_shnum} * header->e_shentsize;
    if (first == nullptr || !holds(header->e_shoff, section_bytes)) return {FileKind::truncated};

    segments_ = {first, first + header->e_phnum};
    const elf::Segment* dynamic = nullptr;
    for (const elf::Segment& segment : segments_) {
      if (!holds(segment.p_offset, segment.p_filesz)) return {FileKind::truncated};
      if (segment.p_type == PT_DYNAMIC && segment.p_filesz != 0) dynamic = &segment;
    }
    if (dynamic == nullptr) return {FileKind::not_a_library};
    entries_ =
        read_items<elf::Dynamic>(dynamic->p_offset, dynamic->p_filesz / sizeof(elf::Dynamic));
    if (linkage != nullptr) read_linkage(*linkage);
    return {FileKind::library, 0, read_string(elf::dynamic_value(entries_, DT_SONAME))};
  }

 private:
  static bool is_our_architecture(const elf::Header& header) {
    const elf::Header& ours = __ehdr_start;
    return header.e_ident[EI_CLASS] == ours.e_ident[EI_CLASS] &&
           header.e_ident[EI_DATA] == ours.e_ident[EI_DATA] && header.e_machine == ours.e_machine;
  }

  [[nodiscard]] bool holds(elf::Address offset, elf::Address size) const {
    return offset <= size_ && size <= size_ - offset;
  }

  // One zeroed item follows them, which ends a string or a dynamic section. Null on any failure.
  template <typename Item>
  const Item* read_items(elf::Address offset, elf::Address count) {
    constexpr elf::Address most_bytes = elf::Address{1} << 22U;
    const elf::Address size = count * sizeof(Item);
    if (!holds(offset, size) || size > most_bytes) return nullptr;
    Item* items = arena_.allocate<Item>(count + 1);
    if (items == nullptr) return nullptr;
    const ssize_t read = pread(file_, items, size, static_cast<off_t>(offset));
    return read == static_cast<ssize_t>(size) ? items : nullptr;
  }

  void read_linkage(Linkage& linkage) {
    for (const auto* entry = entries_; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == DT_NEEDED) linkage.needed.add(read_string(entry->d_un.d_val));
      if (entry->d_tag == DT_RUNPATH || entry->d_tag == DT_RPATH)
        linkage.run_path = read_string(entry->d_un.d_val);
    }
  }

  const char* read_string(elf::Address offset) {
    if (offset == 0) return "";
    const elf::Address address = elf::dynamic_value(entries_, DT_STRTAB) + offset;
    for (const elf::Segment& segment : segments_) {
      const elf::Address inside = address - segment.p_vaddr;
      if (segment.p_type != PT_LOAD || inside >= segment.p_filesz) continue;
      constexpr elf::Address longest_name = 255;
      const elf::Address rest = segment.p_filesz - inside;
      const char* name =
          read_items<char>(segment.p_offset + inside, rest < longest_name ? rest : longest_name);
      if (name != nullptr) return name;
    }
    return "";
  }

  Arena& arena_;
  int file_;
  elf::Address size_;
  Span<elf::Segment> segments_;
  const elf::Dynamic* entries_ = nullptr;
};

FileInfo read_file(Arena& arena, const char* path, Linkage* linkage) {
  struct stat status{};
  const auto failed = [&](FileKind kind) {
    arena.note_error(errno);
    return FileInfo{kind, errno};
  };
  if (stat(path, &status) != 0) return failed(FileKind::absent);
  if (!S_ISREG(status.st_mode))
    return {S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::special};
  const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return failed(FileKind::unreadable);
  const FileInfo info =
      ElfReader(arena, file, static_cast<elf::Address>(status.st_size)).inspect(linkage);
  close(file);
  return info;
}

}  // namespace

FileInfo inspect(Arena& arena, const char* path) { return read_file(arena, path, nullptr); }

Linkage linkage_of(Arena& arena, const char* path) {
  Linkage linkage{Strings(arena)};
  read_file(arena, path, &linkage);
  return linkage;
}

const char* name_mentioned_in(Arena& arena, const char* path, const char* prefix) {
  const MappedFile file(arena, path);
  if (file.size() == 0) return "";
  const auto* start =
      static_cast<const char*>(memmem(file.data(), file.size(), prefix, std::strlen(prefix)));
  if (start == nullptr) return "";
  const char* end = start + std::strlen(prefix);
  while (end != file.data() + file.size() && ((*end >= '0' && *end <= '9') || *end == '.')) ++end;
  while (end != start && end[-1] == '.') --end;
  return arena.copy(start, static_cast<std::size_t>(end - start));
}

}  // namespace gpushim::detail::os
#endif
