#ifdef __ELF__
#include "loader_cache.hpp"

#include <cstdint>

#include "../../support/paths.hpp"
#include "../../support/text.hpp"
#include "mapped_file.hpp"

namespace gpushim::detail::os {
namespace {

// The format of glibc 2.2 and later. Before glibc 2.32, a table in an older format precedes it.
constexpr const char* cache_magic = "glibc-ld.so.cache1.1";

struct CacheHeader {
  char magic[20];  // NOLINT(modernize-avoid-c-arrays)
  std::uint32_t entry_count;
  char rest[24];  // NOLINT(modernize-avoid-c-arrays)
};

// Its strings are offsets from the header.
struct CacheEntry {
  std::int32_t flags;
  std::uint32_t name;
  std::uint32_t path;
  std::uint32_t unused;
  std::uint64_t capabilities;
};

// Empty if it does not end inside the file.
const char* string_at(Span<char> cache, std::uint32_t offset) {
  const auto size = static_cast<std::size_t>(cache.end() - cache.begin());
  return offset < size && std::memchr(cache.begin() + offset, 0, size - offset) != nullptr
             ? cache.begin() + offset
             : "";
}

// The caller tries a folder's subfolders for this processor itself.
const char* base_folder(Arena& arena, const char* path) {
  const char* subfolder = std::strstr(path, "/glibc-hwcaps/");
  return subfolder != nullptr ? arena.copy(path, static_cast<std::size_t>(subfolder - path))
                              : parent_of(arena, path);
}

}  // namespace

Strings folders_in_loader_cache(Arena& arena, const char* prefix) {
  Strings folders(arena);
  const MappedFile file(arena, "/etc/ld.so.cache");
  if (file.size() == 0) return folders;
  const void* start = memmem(file.data(), file.size(), cache_magic, std::strlen(cache_magic));
  if (start == nullptr) return folders;
  const Span<char> cache{static_cast<const char*>(start), file.data() + file.size()};
  const auto size = static_cast<std::size_t>(cache.end() - cache.begin());
  CacheHeader header{};
  if (size >= sizeof header) std::memcpy(&header, start, sizeof header);
  if (sizeof header + (header.entry_count * sizeof(CacheEntry)) > size) return folders;
  for (std::size_t index = 0; index < header.entry_count; ++index) {
    CacheEntry entry{};
    std::memcpy(&entry, cache.begin() + sizeof header + (index * sizeof entry), sizeof entry);
    if (!starts_with(string_at(cache, entry.name), prefix)) continue;
    const char* folder = base_folder(arena, string_at(cache, entry.path));
    if (*folder == '/' && !contains(folders, folder)) folders.add(folder);
  }
  return folders;
}

}  // namespace gpushim::detail::os
#endif
