// One API at one version, as scanned from its headers.
#pragma once

#include <map>

#include "base/text.hpp"
#include "model/omission.hpp"
#include "model/type.hpp"
#include "model/version.hpp"

namespace gpushim::gen {

struct Declaration {
  enum class Kind : std::uint8_t {
    include,  // Of a header, ours or foreign, that users may rely on.
    macro,
    tag,        // A struct, union or enum that stands alone.
    type_name,  // A typedef.
    constant,   // A static const number.
    function,   // Its name is the exported symbol, unless it has a label.
    forwarder,  // An inline function that only passes its arguments to another.
  };

  Kind kind = Kind::macro;
  std::string name;
  std::string file;   // As users include it.
  std::string guard;  // The innermost guard around it, if any.
  std::string when;   // The preprocessor condition under which we declare it; empty for always.
  std::string vendor_when;  // Where the vendor declares it more narrowly than we do.

  Type type;
  std::int64_t alignment = 0;  // Of a typedef that asks for one.
  std::optional<Strings> macro_parameters;
  std::string text;  // A macro's replacement, a constant's value, or the function forwarded to.
  std::optional<std::int64_t> value;  // Of a macro that is plain integer arithmetic.

  std::string label;  // The symbol that an asm label gives a function.
  bool never_returns = false;

  Version since;                // Of a function: the oldest version that is known to have it.
  bool since_is_first = false;  // No older one has it.
  bool retired = false;         // The SDK has dropped it, and the binding keeps it.

  [[nodiscard]] const std::string& symbol() const { return label.empty() ? name : label; }
  [[nodiscard]] bool is_callable() const { return kind >= Kind::function; }
  [[nodiscard]] bool has_type() const { return kind >= Kind::tag; }
  [[nodiscard]] bool is_type() const { return kind == Kind::tag || kind == Kind::type_name; }
};

// A macro that keeps part of a header from being read twice. Our headers honour the vendor's
// guards, which lets the two share a source file.
struct Guard {
  std::string file;
  std::string parent;
};

struct OtherMajor {
  Strings releases;   // Those that were compared with ours.
  Strings differing;  // The functions whose ABI is not ours in one of them.
};

struct Api {
  std::string name;
  Version version;
  bool unnumbered = false;                    // It has one binding, with no major in its name.
  std::string minor_suffix;                   // Where symbols end in the SDK's version: "_13_2".
  std::string release;                        // The SDK's own name for its version.
  Strings views;                              // The first is the default.
  std::map<std::string, Strings> conditions;  // The views in which each condition holds.
  std::map<std::string, Guard> guards;
  std::vector<Declaration> declarations;  // In the vendor's order.
  std::vector<Omission> omissions;
  std::map<std::string, OtherMajor> other_majors;
  // For each foreign typedef that a function returns: its built-in type, or "void *".
  std::map<std::string, std::string> foreign_results;

  [[nodiscard]] std::string binding() const {
    return unnumbered ? name : name + std::to_string(version.major);
  }

  // A symbol as it compares between minors: __link_13_2 is __link_13_x.
  [[nodiscard]] std::string without_minor(const std::string& symbol) const {
    const bool has_minor = !minor_suffix.empty() && symbol.ends_with(minor_suffix);
    return has_minor ? symbol.substr(0, symbol.rfind('_')) + "_x" : symbol;
  }

  [[nodiscard]] bool holds(const std::string& condition, const std::string& view) const {
    return condition.empty() || contains(conditions.at(condition), view);
  }
};

// Replaces the name of a built-in type wherever the API uses it.
inline void rename_builtin_type(Api& api, std::string_view from, std::string_view to) {
  for (Declaration& declaration : api.declarations) {
    walk(declaration.type, [&](Type& type) {
      if (type.kind == Type::Kind::named && type.name == from) type.name = to;
    });
  }
  for (auto& result : api.foreign_results) {
    if (result.second == from) result.second = to;
  }
}

}  // namespace gpushim::gen
