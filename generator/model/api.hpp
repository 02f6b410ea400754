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
    include,  // An #include, of one of the API's own files or of a foreign header.
    macro,
    tag,               // A struct, union or enum that stands alone.
    type_name,         // A typedef.
    constant,          // A static const number.
    deleted_overload,  // A C++ overload that is left out, and must not resolve to the C function.
    function,          // Its name is the exported symbol, unless it has a label.
    forwarder,         // An inline function that only passes its arguments to another.
  };

  Kind kind = Kind::macro;
  std::string name;
  std::string file;   // The vendor's header, named as users include it.
  std::string guard;  // The innermost guard around it, if any.
  std::string when;   // The preprocessor condition under which we declare it; empty for always.
  std::string vendor_when;  // The vendor's condition, if it is narrower than `when`.
  std::string shown_by;  // For a type that earlier headers lack: true in the headers that have it.

  Type type;
  std::int64_t alignment = 0;               // Set if a typedef has an alignment attribute.
  std::optional<Strings> macro_parameters;  // Or the type parameters of a deleted overload.
  std::string text;  // A macro's replacement, a constant's value, or the function forwarded to.
  Strings also_in;   // The other files that give a macro the same definition.
  std::optional<std::int64_t> value;  // Set for an integer constant or macro.

  std::string label;  // The symbol that an asm label gives a function.
  bool never_returns = false;

  Version since;                // The oldest version that is known to have the function.
  bool since_is_first = false;  // It is known that no older version has it.
  bool retired = false;         // The SDK has dropped it, and the binding keeps it.

  [[nodiscard]] const std::string& symbol() const { return label.empty() ? name : label; }
  [[nodiscard]] bool is_callable() const { return kind >= Kind::function; }
  [[nodiscard]] bool has_type() const { return kind >= Kind::tag; }
  [[nodiscard]] bool is_type() const { return kind == Kind::tag || kind == Kind::type_name; }
};

// Returns every name that the declaration takes up. The name of a tag that it defines comes after
// "tag ".
inline Strings names_in(const Declaration& declaration) {
  Strings names{declaration.name};
  if (!declaration.is_type()) return names;
  walk(declaration.type, [&](const Type& type) {
    if (type.layout && !type.name.empty()) names.push_back("tag " + type.name);
    for (const Enumerator& entry : type.enumerators) names.push_back(entry.name);
  });
  return names;
}

// A macro that keeps part of a header from being read twice. Our headers honour the vendor's
// guards, which lets the two share a source file.
struct Guard {
  std::string file;
  std::string parent;
  // We give only part of what it stands for, so the vendor's file is used wherever it is installed.
  bool prefers_vendor = false;
};

struct OtherMajor {
  Strings releases;   // The releases of that major that were compared with ours.
  Strings differing;  // The functions whose ABI differs in any of those releases.
};

// A failure value that a header defines which is not bound.
struct ForeignValue {
  std::optional<std::int64_t> number;
  Strings result_types;  // The ways in which functions spell its enumeration as their result.
};

struct Api {
  std::string name;
  Version version;
  bool unnumbered = false;  // It has one binding, with no major in its name.
  // Each file's own #include lines are declarations, in their places. An older scan has only each
  // generated header's foreign ones, so it cannot tell what one of the vendor's files shows.
  bool includes_in_place = false;
  std::string minor_suffix;                   // Such as "_13_2", if symbols end in the version.
  std::string release;                        // The SDK's own name for its version.
  Strings views;                              // The first is the default.
  std::map<std::string, Strings> conditions;  // The views in which each condition holds.
  std::map<std::string, Guard> guards;
  std::vector<Declaration> declarations;  // In the vendor's order.
  std::vector<Omission> omissions;
  std::map<std::string, OtherMajor> other_majors;
  // For each foreign typedef that a function returns: its built-in type, or "void *".
  std::map<std::string, std::string> foreign_results;
  std::map<std::string, ForeignValue> foreign_values;
  std::vector<Enumerator> foreign_status;  // The status codes, if they are another library's.

  [[nodiscard]] std::string binding() const {
    return unnumbered ? name : name + std::to_string(version.major);
  }

  // Returns the name under which a symbol is compared between minors: f_13_2 becomes f_13_x.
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
