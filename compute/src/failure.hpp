// Wording and throwing errors.
#pragma once

#include <gpushim/compute.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace gpushim::compute::detail {

// Anything that a message can mention.
struct MessagePart {
  MessagePart(const char* part) : text(part) {}
  MessagePart(std::string part) : text(std::move(part)) {}
  MessagePart(std::string_view part) : text(part) {}
  MessagePart(const Shape& shape);
  MessagePart(const Device& device);
  MessagePart(std::pair<int, int> version);

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): the check sees the strings that this turns away.
  template <typename Number, std::enable_if_t<std::is_integral_v<Number>, bool> = true>
  MessagePart(Number number) : text(std::to_string(number)) {}

  std::string text;
};

std::string join(std::initializer_list<MessagePart> parts);
std::string lower_case(std::string_view text);

[[noreturn]] void throw_misuse(std::initializer_list<MessagePart> cause);

// The library's error, as "could not ACTION: NAME (CODE)".
[[noreturn]] void fail(const Error& error, std::string_view action);

// Gives a status to a binding's own check, which knows its name and the loader's reason.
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

// For a destructor, where a lost device, or a failure handler that throws, must not end the
// program.
template <typename Action>
void ignoring_failure(const Action& action) noexcept {
  try {
    action();
  } catch (...) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace gpushim::compute::detail
