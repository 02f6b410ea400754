#include "failure.hpp"

#include <stdexcept>

namespace gpushim::compute::detail {
namespace {

class Failure : public Error {
 public:
  Failure(const Error& error, const std::string& message) : Error(error), message_(message) {}
  [[nodiscard]] const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  // Unlike std::string, it can be copied without throwing.
};

}  // namespace

MessagePart::MessagePart(const Shape& shape) : text("{") {
  for (std::size_t dimension = 0; dimension < shape.rank(); ++dimension) {
    text += (dimension == 0 ? "" : ", ") + std::to_string(shape[dimension]);
  }
  text += '}';
}

MessagePart::MessagePart(const Device& device)
    : text(join({lower_case(name(device.backend)), ":", device.index, " (", device.name, ")"})) {}

MessagePart::MessagePart(std::pair<int, int> version)
    : text(join({version.first, ".", version.second})) {}

std::string join(std::initializer_list<MessagePart> parts) {
  std::string text;
  for (const MessagePart& part : parts) text += part.text;
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& character : lower) {
    if (character >= 'A' && character <= 'Z') character = static_cast<char>(character - 'A' + 'a');
  }
  return lower;
}

void throw_misuse(std::initializer_list<MessagePart> cause) {
  throw std::invalid_argument(join(cause));
}

void fail(const Error& error, std::string_view action) {
  throw Failure(error, join({"could not ", action, ": ", error.name(), " (", error.code(), ")",
                             *error.reason() != '\0' ? "\n" : "", error.reason()}));
}

}  // namespace gpushim::compute::detail
