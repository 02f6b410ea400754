// All that is particular to one API. docs/specs.md describes each key.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpushim::gen {

inline constexpr int spec_format = 1;

// One header of ours, and the vendor's files that it stands for.
struct Header {
  std::string suffix;
  Strings includes;
  Strings cxx_includes;  // These parse only as C++; what they declare serves C too.
  Strings files;         // Globs.
  Strings vendor_names;  // More names under which users include it.
};

// One configuration in which the headers are scanned.
struct View {
  std::string name;
  std::string language = "c11";
  Strings define;
  Strings undefine;
  bool platform = false;  // It imitates a compiler or a target, and is not a user's choice.
  bool declare_everywhere = false;

  [[nodiscard]] bool is_cxx() const { return language.starts_with("c++"); }
};

struct VersionSource {
  std::string major;  // C expressions.
  std::string minor;
  std::string file;  // Patterns with {major} and {minor}.
  std::string symbol;
};

// Each list that is not empty must match.
struct OmitRule {
  Strings files;
  Strings kinds;
  Strings names;
  std::string reason;
};

// Hand-written code for what cannot be data.
struct Supplement {
  std::string file;
  std::string text;
  std::string starts;     // The vendor's file at whose start it goes,
  std::string ends;       // or at whose end,
  std::string record;     // or the record that it adds C++ members to.
  bool wrappers = false;  // It goes, also or only, among the C++ wrappers.
  Strings provides;       // Globs for names that its macros make.
};

struct Conflict {
  std::string when;
  std::string message;
};

struct LibrarySpec {
  Strings names;
  Strings basic_symbols;
  Strings root_folders;
  std::string advice;
  std::optional<int> last_minor;  // For symbols that end in _{major}_{minor}.
  std::map<std::string, std::string> substitutes;
};

struct FailureSpec {
  std::string status;  // The type of the API's status codes.
  std::string success;
  std::string no_library;
  std::string no_function;
  std::string status_parameter;
  Strings status_macro_files;
  Strings zeroed;
  Strings error_strings;
  std::map<std::string, std::string> no_library_by_function;
  std::map<std::string, std::string> value_by_type;
};

struct ExtensionSpec {
  Strings files;
  std::string resolver;
};

struct Spec {
  std::string api;
  std::string title;
  int default_major = 0;
  bool inline_namespace = false;
  Strings define;
  Strings conditions;
  Strings keep_macros;
  VersionSource version;
  std::vector<Header> headers;
  std::vector<View> views;  // The first is the default.
  std::map<std::string, std::string> stand_ins;
  std::map<std::string, std::string> guards;
  std::vector<OmitRule> omit;
  std::vector<Supplement> supplements;
  std::vector<Conflict> conflicts;
  LibrarySpec library;
  FailureSpec failure;
  std::optional<ExtensionSpec> extensions;

  // Null for a file that is not the API's own.
  [[nodiscard]] const Header* header_of(const std::string& file) const {
    for (const Header& header : headers) {
      if (contains(header.includes, file) || contains(header.cxx_includes, file) ||
          matches_any(header.files, file)) {
        return &header;
      }
    }
    return nullptr;
  }

  [[nodiscard]] const Header& owner_of(const std::string& file) const {
    const Header* header = header_of(file);
    if (header == nullptr) throw Error("no header of the spec has the file {}; scan again", file);
    return *header;
  }
};

// Reads the spec and its supplements.
Spec read_spec(const std::filesystem::path& path);

}  // namespace gpushim::gen
