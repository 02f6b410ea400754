// Windows's own header, and text in its encoding. Ours is UTF-8.
#pragma once
#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "text.hpp"

namespace gpushim::detail::os {

// UTF-16. It reads as empty if memory ran out.
class Wide {
 public:
  explicit Wide(std::size_t capacity);
  explicit Wide(const char* text);
  Wide(const Wide&) = delete;
  Wide& operator=(const Wide&) = delete;
  ~Wide();

  [[nodiscard]] const wchar_t* c_str() const { return data_ != nullptr ? data_ : L""; }
  [[nodiscard]] wchar_t* data() const { return data_; }
  [[nodiscard]] DWORD capacity() const { return data_ != nullptr ? capacity_ : 0; }

 private:
  DWORD capacity_;
  wchar_t* data_;
};

inline constexpr std::size_t longest_wide_text = 32768;  // Of a path, or of a variable.

void add_narrow(const wchar_t* text, Text& narrow);

// Absolute, and in the form that may be longer than MAX_PATH if it is.
Wide system_path(const char* path);

}  // namespace gpushim::detail::os
#endif
