// The exception that each binding's check() throws. Empty when exceptions are off.
#ifndef GPUSHIM_ERROR_HPP
#define GPUSHIM_ERROR_HPP

#include "loader.h"

namespace gpushim::detail {

// The message of this thread's latest call that could not be made, once; after that, "". It is ""
// too if the status that is being checked is not one that such a call returns.
GPUSHIM_DETAIL_PUBLIC const char* take_reason(gpushim_library* library,
                                              bool is_our_status = true) noexcept;

}  // namespace gpushim::detail

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define GPUSHIM_DETAIL_EXCEPTIONS

#include <stdexcept>
#include <string>

namespace gpushim {

class GPUSHIM_DETAIL_HIDDEN Error : public std::runtime_error {
 public:
  // The strings are not copied: each lasts as long as the program.
  Error(int code, const char* name, const char* file, int line, const char* reason)
      : std::runtime_error(std::string(file) + ':' + std::to_string(line) + ": " + name + " (" +
                           std::to_string(code) + (*reason != '\0' ? ")\n" : ")") + reason),
        code_(code),
        line_(line),
        name_(name),
        file_(file),
        reason_(reason) {}

  [[nodiscard]] int code() const noexcept { return code_; }
  [[nodiscard]] const char* name() const noexcept { return name_; }
  [[nodiscard]] const char* file() const noexcept { return file_; }
  [[nodiscard]] int line() const noexcept { return line_; }

  // Why the loader could not make the call; "" when the code came from the library.
  [[nodiscard]] const char* reason() const noexcept { return reason_; }

 private:
  int code_;
  int line_;
  const char* name_;
  const char* file_;
  const char* reason_;
};

}  // namespace gpushim

#endif
#endif
