// One API at one version, as scanned from its headers.
#pragma once

#include <map>

#include "base/text.hpp"
#include "model/type.hpp"

namespace gpushim::gen {

struct Declaration {
  enum class Kind : std::uint8_t {
    include,  // Of a header, ours or foreign, that users may rely on.
    macro,
    tag,        // A struct, union or enum that stands alone.
    type_name,  // A typedef.
    function,   // Its name is the exported symbol.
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
  std::string text;                   // A macro's replacement, or the function forwarded to.
  std::optional<std::int64_t> value;  // Of a macro that is plain integer arithmetic.

  [[nodiscard]] bool is_callable() const { return kind >= Kind::function; }
  [[nodiscard]] bool is_type() const { return kind == Kind::tag || kind == Kind::type_name; }
};

// A macro that keeps part of a header from being read twice. Our headers honour the vendor's
// guards, which lets the two share a source file.
struct Guard {
  std::string file;
  std::string parent;
};

// Something in the headers that the binding does not take from them.
struct Omission {
  std::string kind;
  std::string name;
  std::string file;
  std::string reason;
  std::string supplement;  // The hand-written file that stands in for it, if one does.

  bool operator==(const Omission&) const = default;
};

struct Api {
  std::string name;
  int major = 0;
  int minor = 0;
  std::string release;                        // The SDK's own name for its version.
  Strings views;                              // The first is the default.
  std::map<std::string, Strings> conditions;  // The views in which each condition holds.
  std::map<std::string, Guard> guards;
  std::vector<Declaration> declarations;  // In the vendor's order.
  std::vector<Omission> omissions;

  [[nodiscard]] std::string binding() const { return name + std::to_string(major); }

  [[nodiscard]] bool holds(const std::string& condition, const std::string& view) const {
    return condition.empty() || contains(conditions.at(condition), view);
  }
};

}  // namespace gpushim::gen
