// Splits kernel source into the preprocessor's tokens. Nothing is expanded or skipped, so what a
// false #if holds is there too.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace gpushim::compute::detail {

using Spellings = std::initializer_list<std::string_view>;

struct Token {
  [[nodiscard]] bool is_one_of(Spellings choices) const;
  [[nodiscard]] bool is_identifier() const;

  std::string_view text;  // A part of the source. A directive ends with the token "\n".
  bool is_in_directive = false;
};

class Tokens {
 public:
  // The source must outlive this object.
  explicit Tokens(std::string_view source);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }

  // Gives an empty token past either end, so callers can look around without checking.
  Token operator[](std::size_t index) const { return index < size() ? tokens_[index] : Token{}; }

  // Whether the tokens from `start` on are these, in order.
  [[nodiscard]] bool match(std::size_t start, Spellings expected) const;
  [[nodiscard]] bool has_any(std::size_t start, std::size_t end, Spellings choices) const;
  [[nodiscard]] bool is_macro_name(std::size_t index) const {
    return match(index - 2, {"#", "define"});
  }

  // Returns the index of the bracket that closes the one at `open`, or size() if there is none.
  [[nodiscard]] std::size_t closing(std::size_t open) const;

  // Returns the first comma or closing bracket from `start` on that is not inside other brackets.
  [[nodiscard]] std::size_t end_of_item(std::size_t start) const;

 private:
  std::vector<Token> tokens_;
};

}  // namespace gpushim::compute::detail
