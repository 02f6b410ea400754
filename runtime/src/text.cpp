#include "text.hpp"

#include <cstdlib>

#include "os.hpp"

namespace gpushim::detail {

Text::~Text() { std::free(data_); }

void Text::add(const char* piece, std::size_t size) {
  if (exhausted_) return;
  auto* grown = static_cast<char*>(std::realloc(data_, size_ + size + 1));
  if (grown == nullptr) {
    std::free(data_);
    data_ = nullptr;
    size_ = 0;
    exhausted_ = true;
    return;
  }
  data_ = grown;
  std::memcpy(data_ + size_, piece, size);
  size_ += size;
  data_[size_] = '\0';
}

void Text::add(std::initializer_list<const char*> pieces) {
  for (const char* piece : pieces) add(piece, std::strlen(piece));
}

void Text::add_number(unsigned long number) {
  if (number >= 10) add_number(number / 10);
  const auto digit = static_cast<char>('0' + (number % 10));
  add(&digit, 1);
}

void Text::add_version(gpushim_version_number version) {
  add_number(static_cast<unsigned long>(version.major));
  add({"."});
  add_number(static_cast<unsigned long>(version.minor));
}

void Text::add_entry(std::initializer_list<const char*> pieces) {
  const std::size_t before = size_;
  add(pieces);
  if (size_ > before) add("", 1);
}

const char* Text::release() {
  const char* text = data_;
  data_ = nullptr;
  size_ = 0;
  return text;
}

const char* after(const char* text, const char* prefix) {
  const std::size_t length = std::strlen(prefix);
  return std::strncmp(text, prefix, length) == 0 ? text + length : nullptr;
}

const char* file_name(const char* path) {
  const char* name = path;
  for (; *path != '\0'; ++path) {
    if (os::is_separator(*path)) name = path + 1;
  }
  return name;
}

void add_folder_of(const char* path, Text& folder) {
  const auto length = static_cast<std::size_t>(file_name(path) - path);
  folder.add(path, length > 1 ? length - 1 : length);
}

bool has_entry(List list, const char* entry) {
  while (*list != '\0' && !equal(list, entry)) list = next(list);
  return *list != '\0';
}

const char* paired_with(List pairs, const char* key) {
  while (*pairs != '\0' && !equal(pairs, key)) pairs = next(next(pairs));
  return *pairs != '\0' ? next(pairs) : nullptr;
}

void sort_highest_first(char** names, std::size_t count) {
  std::qsort(static_cast<void*>(names), count, sizeof *names, [](const void* a, const void* b) {
    const char* first = *static_cast<char* const*>(a);
    const char* second = *static_cast<char* const*>(b);
    for (;; ++first, ++second) {
      const auto ours = static_cast<int>(std::strspn(first, "0123456789"));
      const auto theirs = static_cast<int>(std::strspn(second, "0123456789"));
      if (ours != theirs) return theirs - ours;
      if (*first != *second || *first == '\0') return *second - *first;
    }
  });
}

// Not strtol, whose symbol in newer C libraries would tie the program to them.
gpushim_version_number parse_version(const char* text) {
  const auto number = [&text] {
    int value = 0;
    for (; *text >= '0' && *text <= '9' && value < 100000; ++text)
      value = (value * 10) + (*text - '0');
    return value;
  };
  const int major = number();
  if (*text != '.') return {major, 0};
  ++text;
  return {major, number()};
}

}  // namespace gpushim::detail
