// The exception with which the generator refuses its input. main() prints the message.
#pragma once

#include <fmt/core.h>
#include <stdexcept>
#include <utility>

namespace gpushim::gen {

class Error : public std::runtime_error {
 public:
  template <typename... Arguments>
  explicit Error(fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

}  // namespace gpushim::gen
