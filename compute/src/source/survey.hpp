// What a program's text tells before it is compiled. Macros are not expanded, so each fact is one
// that is safe to act on when a macro hides the rest.
#pragma once

#include <map>
#include <set>
#include <string>

#include "kernel_text.hpp"

namespace gpushim::compute::detail {

class Survey {
 public:
  // `can_rewrite` is false for a file that the compiler reads by itself.
  void add(std::string_view text, bool can_rewrite);
  void add_flag(const std::string& flag);
  void add_definition(const std::string& name) { definitions_.insert(name); }
  // Says that the compiler may read text which was not added.
  void add_unknown_text() { has_unknown_text_ = true; }

  // Whether the program may use the prelude at all.
  [[nodiscard]] bool is_portable() const;
  [[nodiscard]] bool may_use(const std::string& name) const;
  [[nodiscard]] bool defines(const std::string& name) const;
  [[nodiscard]] bool needs_kernel_macros() const;
  [[nodiscard]] bool names_a_kernel_by_macro() const;
  [[nodiscard]] bool reads_other_dimensions() const { return reads_other_dimensions_; }
  [[nodiscard]] bool defines_arithmetic_operators() const { return defines_operators_; }
  [[nodiscard]] KernelTraits traits_of(const std::string& kernel) const;

  // Whether CUDA or HIP code has a variable of its own, which a second build would not share.
  [[nodiscard]] bool may_have_variables() const { return has_variables_ || has_unknown_text_; }

  // Returns the name, and each name that a typedef or a macro may make it stand for.
  [[nodiscard]] std::vector<std::string> meanings_of(const std::string& name) const;

 private:
  void add_macro(const Tokens& tokens, std::size_t name);
  void add_kernel(const Tokens& tokens, std::size_t index, bool can_rewrite);

  std::set<std::string, std::less<>> identifiers_;
  std::set<std::string, std::less<>> pasted_starts_;  // What comes before ##.
  std::set<std::string, std::less<>> definitions_;
  std::multimap<std::string, std::string> aliases_;
  std::map<std::string, KernelTraits> kernels_;
  std::set<std::string> naming_macros_;  // Macros that could expand to a kernel's name.
  std::set<std::string> other_macros_;
  bool defines_operators_ = false;
  bool has_unread_kernel_ = false;
  bool reads_other_dimensions_ = false;
  bool has_variables_ = false;
  bool has_unknown_text_ = false;
};

// Whether the token is a word, such as `return`, after which an expression starts.
bool starts_an_expression(const Token& token);

}  // namespace gpushim::compute::detail
