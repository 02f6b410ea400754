// Strings on the C library alone, in as little code as will do.
#pragma once

#include <cstddef>
#include <cstring>

#include <gpushim/detail/binding.hpp>

#if defined(__GNUC__) || defined(__clang__)
#define GPUSHIM_DETAIL_FORMAT(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define GPUSHIM_DETAIL_FORMAT(index)
#endif

namespace gpushim::detail {

// Makes strings that last as long as it does. Once memory has run out each is empty, so that a path
// is never cut short.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  // Zeroed, and followed by two NULs. Null if memory has run out.
  char* allocate(std::size_t size);

  // Knows %s, %.*s and %d alone. The result is also a List of one entry.
  const char* format(const char* pattern, ...) GPUSHIM_DETAIL_FORMAT(2);

  const char* start_of(const char* text, std::size_t length);

  // The list and one entry more. An empty one would end it, and is skipped.
  List append(List list, const char* entry);

 private:
  struct Block;
  Block* newest_ = nullptr;
  bool exhausted_ = false;
};

// A copy for good, which std::free takes. The list must come from an Arena or end as a literal one
// does. Null if it is empty or memory has run out.
List keep(List list);

List next(List entry);
bool equal(const char* first, const char* second);

// In ASCII alone: the host's locale may have other ideas about I and i.
inline char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// What follows the prefix in the text, or null.
const char* after(const char* text, const char* prefix);

const char* file_name(const char* path);
const char* folder_of(Arena& arena, const char* path);
const char* path_in(Arena& arena, const char* folder, const char* name);

bool has_entry(List list, const char* entry);

// In a list of pairs, the second of the first pair that starts with the key, or null.
const char* paired_with(List pairs, const char* key);

// Digits compare as numbers, so "rocm-7.10" comes before "rocm-7.9".
void sort_highest_first(char** names, std::size_t count);

// From "12.8" or "7.2.53211". What is not there is 0.
gpushim_version_number parse_version(const char* text);

}  // namespace gpushim::detail
