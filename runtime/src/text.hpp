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

  [[nodiscard]] const char* c_str() const { return data_ != nullptr ? data_ : ""; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  // Gives up the text for good. Null if it is empty.
  const char* release();

 private:
  char* data_ = nullptr;
  std::size_t size_ = 0;
  bool exhausted_ = false;
};

// for (List entry = list; *entry != '\0'; entry = next(entry))
inline List next(List entry) { return entry + std::strlen(entry) + 1; }

}  // namespace gpushim::detail
