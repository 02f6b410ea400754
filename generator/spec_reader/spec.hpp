// A spec holds all that is particular to one API. docs/specs.md describes each key.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "model/abi_names.hpp"
#include "model/version.hpp"

namespace gpushim::gen {

inline constexpr int spec_format = 1;

// One generated header, and the vendor's files that it replaces.
struct Header {
  std::string suffix;
  Strings includes;
  Strings cxx_includes;   // These parse only as C++; what they declare serves C too.
  Strings files;          // Globs.
  bool optional = false;  // Some SDKs come without it.
  Strings vendor_names;   // More names under which users include it.
  Strings may_lack;       // Those of cxx_includes that some SDKs come without.
  // Its include guard, if the vendor's other headers refuse to share a source file with it.
  std::string exclusive_guard;

  [[nodiscard]] Strings public_names() const {
    Strings names = includes;
    for (const Strings* more : {&cxx_includes, &vendor_names})
      names.insert(names.end(), more->begin(), more->end());
    return names;
  }
};

enum class Language : std::uint8_t { c11, c99, cxx17 };

// Returns the name that specs and compilers use, such as "c++17".
std::string language_name(Language language);

// One configuration in which the headers are scanned.
struct View {
  std::string name;
  Language language = Language::c11;
  Strings define;
  Strings undefine;
  bool platform = false;  // It imitates a compiler or a target, and is not a user's choice.
  bool declare_everywhere = false;
  bool only_adds = false;  // It adds to what C sees, and the headers need not compile in it.
  bool has_macros = true;  // If false, the macros are those that C sees.
  std::optional<Version> version;  // It shows what this version of the API has.

  [[nodiscard]] bool is_cxx() const { return language == Language::cxx17; }
};

struct VersionSource {
  std::string major;  // This and `minor` are C expressions.
  std::string minor;
  bool chosen_by_user = false;  // They give the version that the user targets, not the SDK's.
  Strings files;                // Patterns with {major} and {minor}.
  std::string symbol;
  std::string at_least;  // A condition that is true in the headers of {major}.{minor} and later.
  std::string typedef_prefix;
  // The number in such a typedef's name is major * typedef_major_unit + minor * typedef_minor_unit.
  std::int64_t typedef_major_unit = 0;
  std::int64_t typedef_minor_unit = 0;
};

// For headers in which a macro chooses the version of the API that a source file sees.
struct TargetSpec {
  std::string macro;
  std::string shown_by;  // The pattern of the macro that the headers define for each version.
  int major_unit = 0;
  int minor_unit = 0;
  Strings define;
  std::map<std::string, std::string> switches;  // Patterns of macros, by the name of their views.

  [[nodiscard]] std::int64_t number(Version version) const {
    return (std::int64_t{version.major} * major_unit) + (std::int64_t{version.minor} * minor_unit);
  }
};

// The rule applies to a construct that matches every list that is not empty.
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
  std::string starts;       // It goes at the start of this vendor's file.
  std::string ends;         // It goes at the end of this vendor's file.
  std::string record;       // It adds C++ members to this record.
  std::string vendor_name;  // It goes only into this file of vendor/, which it may be all of.
  bool wrappers = false;    // It goes, also or only, among the C++ wrappers.
  Strings provides;         // Globs for names that its macros make.
};

struct Conflict {
  std::string when;
  std::string message;
};

// How a library is asked for its version.
struct VersionQuery {
  std::string function;
  std::string major;  // For a function with one result, C expressions of `value`.
  std::string minor;
  Strings selectors;  // For a function that gives one part at a time: the major's and the minor's.
  std::optional<int> stub_status;                  // The status that a stub library returns.
  bool gives_major = false;                        // The answer outranks the file's name.
  std::map<std::string, std::string> misreported;  // The major whose ABI a version really has.
};

// The library on one operating system.
struct Places {
  Strings names;  // These hold {major} if each major has its own file.
  std::map<std::string, Strings> names_by_version;
  Strings siblings;
  std::string companion;
  Strings opens;
  Strings may_open;
  Strings root_folders;
  Strings folders;
};

// Files whose folder lists read_spec appends to those of the spec.
struct SharedFolders {
  Strings files;
  std::string wheel;     // Replaces {wheel} in their folders.
  std::string location;  // The file and line of the spec that names them, for errors.
};

struct LibrarySpec {
  std::string name;  // The soname, which may hold {major}. If it is empty, see `elf.names`.
  std::string noun;  // How messages call one version of it.
  // For each major that has a binding, the other soname versions that the binding may load.
  std::map<std::string, Strings> accepts;
  Strings basic_symbols;
  Places elf;
  Places windows;
  Places macos;
  SharedFolders shared_folders;
  std::string advice;
  std::optional<VersionQuery> version;
  std::optional<int> last_minor;  // For symbols that end in _{major}_{minor}.
  std::map<std::string, std::string> substitutes;
  bool static_programs = true;

  [[nodiscard]] bool has_majors() const { return name.ends_with("{major}"); }
};

struct FailureSpec {
  std::string status;  // The type of the API's status codes, if the spec names them.
  std::string success;
  std::string no_library;
  std::string no_function;
  std::string status_parameter;
  Strings status_macro_files;
  Strings zeroed;
  Strings error_strings;
  Strings registrations;  // Globs for functions whose calls a later library would have missed.
  std::map<std::string, std::string> no_library_by_function;
  std::map<std::string, std::string> value_by_type;
  std::map<std::string, std::string> value_by_function;
  std::string value;  // The failure value for every other integer result.
};

struct ExtensionSpec {
  Strings files;
  std::string resolver;
  Strings exported;  // Globs for the extensions that the library exports too.
};

// For a library that dispatches to platforms of different versions.
struct PlatformSpec {
  std::string file;  // Hand-written code that lists them.
  std::string text;
  std::map<std::string, std::string> since;  // For functions whose version the headers do not show.
};

struct TraceSpec {
  // Globs for the endings that a function's plain name also covers in GPUSHIM_TRACE_FILTER.
  Strings variant_suffixes;
  // The names of `void**` parameters that functions only read.
  Strings input_lists;
};

struct Spec {
  std::string api;
  std::string title;
  std::optional<int> default_major;  // None for an API with one unnumbered binding.
  bool inline_namespace = false;
  bool report_unsupported = false;
  Strings only;
  Strings exclude;
  Strings arguments;
  std::string own_headers;      // A folder beside the spec, which read_spec adds to the arguments.
  std::string defer_to_vendor;  // A condition under which vendor/ gives the vendor's own files.
  Strings define;
  Strings conditions;
  Strings keep_macros;
  VersionSource version;
  std::optional<TargetSpec> targets;  // with_targets() turns it into views and conditions.
  std::vector<Header> headers;
  std::vector<View> views;  // The first is the default.
  std::map<std::string, std::string> stand_ins;
  std::map<std::string, std::string> uses;  // The binding that stands in for a foreign header.
  Strings also_uses;  // Other majors of those bindings, whose types serve as well.
  std::map<std::string, std::string> guards;
  std::map<std::string, std::string> switched_off_by;  // For a file, the macro that empties it.
  std::vector<OmitRule> omit;
  std::vector<Supplement> supplements;
  std::vector<Conflict> conflicts;
  LibrarySpec library;
  FailureSpec failure;
  std::optional<ExtensionSpec> extensions;
  std::optional<PlatformSpec> platforms;
  AbiNames abi;
  TraceSpec trace;

  // Returns null for a file that is not the API's own.
  [[nodiscard]] const Header* header_of(const std::string& file) const {
    for (const Header& header : headers) {
      if (contains(header.includes, file) || contains(header.cxx_includes, file) ||
          contains(header.files, file)) {
        return &header;
      }
    }
    for (const Header& header : headers) {
      if (matches_any(header.files, file)) return &header;
    }
    return nullptr;
  }

  // The headers that the arguments give with -include, which ours must include too.
  [[nodiscard]] Strings forced_includes() const {
    Strings names;
    for (std::size_t index = 1; index < arguments.size(); ++index) {
      if (arguments[index - 1] == "-include") names.push_back(arguments[index]);
    }
    return names;
  }

  [[nodiscard]] const Header& owner_of(const std::string& file) const {
    const Header* header = header_of(file);
    if (header == nullptr) throw Error("no header of the spec has the file {}; scan again", file);
    return *header;
  }
};

// Holds the values of specs/shared/defaults.toml. Every spec starts as a copy of it.
Spec default_spec();

// The APIs that have a spec in generator/specs/, in alphabetical order.
const Strings& shipped_api_names();

// Reads the spec, its supplements and its shared folder lists.
Spec read_spec(const std::filesystem::path& path);

// Reads no other file. `origin` names the text in errors.
Spec parse_spec(const std::string& text, const std::string& origin);

// Returns a source that includes the vendor's files.
std::string include_lines(const std::vector<Header>& headers, bool is_cxx);

// Returns "cuda" for "cuda13" and for "cuda{major}".
std::string api_of(const std::string& binding);

// Each returns what is wrong with the name, or "" if nothing is.
std::string fault_in_api_name(const std::string& name);
std::string fault_in_library_name(const std::string& name);

// The view in which C++ adds to a scan that is otherwise of C.
View cxx_additions_view(bool has_macros);

}  // namespace gpushim::gen
