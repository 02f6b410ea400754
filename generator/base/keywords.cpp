#include "base/keywords.hpp"

#include "base/text.hpp"

namespace gpushim::gen {

// `linux` and `unix` are predefined macros, which rules them out just the same.
bool is_c_keyword(const std::string& name) {
  static const std::set<std::string> keywords = identifiers_in(
      "auto break case char const continue default do double else enum extern float for goto if "
      "inline int long register return short signed sizeof static struct switch typedef union "
      "unsigned void volatile while linux unix");
  return keywords.contains(name);
}

bool is_cxx_keyword(const std::string& name) {
  static const std::set<std::string> keywords = identifiers_in(
      "alignas alignof and and_eq asm bitand bitor bool catch char8_t char16_t char32_t class "
      "co_await co_return co_yield compl concept const_cast consteval constexpr constinit decltype "
      "delete dynamic_cast explicit export false friend mutable namespace new noexcept not not_eq "
      "nullptr operator or or_eq private protected public reinterpret_cast requires static_assert "
      "static_cast template this thread_local throw true try typeid typename using virtual wchar_t "
      "xor xor_eq");
  return keywords.contains(name);
}

}  // namespace gpushim::gen
