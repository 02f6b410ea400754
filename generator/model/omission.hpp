// Something in the headers that the binding leaves out, and the reason.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace gpushim::gen {

struct Omission {
  enum class Kind : std::uint8_t {
    header,
    macro,
    type,
    function,
    inline_function,
    variable,
    template_,
    type_alias,
    namespace_,
    cxx_members,  // A record's constructors and methods.
    cxx_declaration,
    switch_,  // A macro that a program may set to get other symbols or layouts.
  };

  // Each kind as api.json, specs and messages spell it, in the order of the enumerators.
  static constexpr std::array kind_names{
      "header",   "macro",      "type",      "function",    "inline function", "variable",
      "template", "type alias", "namespace", "C++ members", "C++ declaration", "switch"};

  Kind kind = Kind::macro;
  std::string name;
  std::string file;
  std::string reason;
  std::string supplement;  // The hand-written file that replaces it, if there is one.

  // The scanner could not bind it, and the spec does not account for it. The command that scanned
  // warns of these; api.json does not store the flag.
  bool is_unsupported = false;

  static const char* name_of(Kind which) { return kind_names.at(static_cast<std::size_t>(which)); }
  [[nodiscard]] std::string kind_name() const { return name_of(kind); }

  bool operator==(const Omission&) const = default;
};

}  // namespace gpushim::gen
