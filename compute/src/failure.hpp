// Building error messages, and throwing them.
#pragma once

#include <gpushim/compute.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace gpushim::compute::detail {

// Converts a string, number, shape, device or version to the text that a message shows.
struct MessagePart {
  MessagePart(const char* part) : text(part) {}
  MessagePart(std::string part) : text(std::move(part)) {}
  MessagePart(std::string_view part) : text(part) {}
  MessagePart(const Shape& shape);
  MessagePart(const Device& device);
  MessagePart(std::pair<int, int> version);

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): it fires on string literals, which this rejects.
  template <typename Number, std::enable_if_t<std::is_integral_v<Number>, bool> = true>
  MessagePart(Number number) : text(std::to_string(number)) {}

  std::string text;
};

std::string join(std::initializer_list<MessagePart> parts);
std::string lower_case(std::string_view text);

// Throws std::invalid_argument.
[[noreturn]] void throw_misuse(std::initializer_list<MessagePart> cause);

// Throws the library's error with the message "could not ACTION: NAME (CODE)".
[[noreturn]] void fail(const Error& error, std::string_view action);

// Throws if a status is not success. It calls the binding's check(), which knows the status's name
// and the loader's reason, and adds the action that failed.
template <auto BindingCheck>
struct Checker {
  template <typename Status>
  void operator()(Status status, std::string_view action, const char* file = __builtin_FILE(),
                  int line = __builtin_LINE()) const {
    if (status == Status{}) return;
    try {
      BindingCheck(status, file, line);
    } catch (const Error& error) {
      fail(error, action);
    }
  }
};

// Runs the action and drops any exception. In a destructor, a lost device or a failure handler that
// throws must not end the program.
template <typename Action>
void ignoring_failure(const Action& action) noexcept {
  try {
    action();
  } catch (...) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace gpushim::compute::detail
