// Strings on the C library alone.
#pragma once

#include <cstddef>
#include <cstring>
#include <initializer_list>

#include <gpushim/detail/binding.hpp>

namespace gpushim::detail {

// A growing string. Once memory has run out it reads as empty, so that a path is never cut short.
class Text {
 public:
  Text() = default;
  Text(std::initializer_list<const char*> pieces) { add(pieces); }
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text();

  void add(const char* piece, std::size_t size);
  void add(std::initializer_list<const char*> pieces);
  void add_number(unsigned long number);
  void add_version(gpushim_version_number version);

  // Adds a string and its NUL, so that c_str() is a List. An empty one would end it, and is
  // skipped.
  void add_entry(std::initializer_list<const char*> pieces);

  [[nodiscard]] const char* c_str() const { return data_ != nullptr ? data_ : ""; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  // Gives up the text for good. Null if memory ran out, or nothing was ever added.
  const char* release();

 private:
  char* data_ = nullptr;
  std::size_t size_ = 0;
  bool exhausted_ = false;
};

inline List next(List entry) { return entry + std::strlen(entry) + 1; }
inline bool equal(const char* first, const char* second) { return std::strcmp(first, second) == 0; }

// In ASCII alone: the host's locale may have other ideas about I and i.
inline char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// What follows the prefix in the text, or null.
const char* after(const char* text, const char* prefix);

const char* file_name(const char* path);
void add_folder_of(const char* path, Text& folder);

bool has_entry(List list, const char* entry);

// In a list of pairs, the second of the first pair that starts with the key, or null.
const char* paired_with(List pairs, const char* key);

// Digits compare as numbers, so "rocm-7.10" comes before "rocm-7.9".
void sort_highest_first(char** names, std::size_t count);

// From "12.8" or "7.2.53211". What is not there is 0.
gpushim_version_number parse_version(const char* text);

}  // namespace gpushim::detail
