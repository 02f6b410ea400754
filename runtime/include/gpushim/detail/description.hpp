// What a binding tells the runtime about its library. Folders of format 1 initialise these structs
// by position, so a new member goes last, with a default.
#ifndef GPUSHIM_DETAIL_DESCRIPTION_HPP
#define GPUSHIM_DETAIL_DESCRIPTION_HPP

#include "../loader.h"
#include "lists.hpp"

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail {

// One of the library's file names, and the versions that have it.
class FileName {
 public:
  FileName(const char* stored_version, const char* stored_name)
      : version_(stored_version), name_(stored_name) {}

  // The name has a # in the place of the major, as in "libnvrtc.so.#".
  [[nodiscard]] bool is_for_any_major() const { return *version_ == '#'; }

  // The name does not show a version, as in "libcuda.so.1" or "libnvrtc.so".
  [[nodiscard]] bool is_unversioned() const { return *version_ == '-'; }

  // If neither holds, the one version that has this name.
  [[nodiscard]] const char* version() const { return version_; }
  [[nodiscard]] const char* name() const { return name_; }

 private:
  const char* version_;
  const char* name_;
};

// What the library is called on this operating system, and where it may be.
struct SearchPaths {
  PairList<FileName> names;
  const char* prefix = "";       // What all of those names start with: "libnvrtc.so".
  const char* any_version = "";  // A glob for the API's files, whatever their version.
  StringList siblings;           // The prefixes of libraries that should come from the same SDK.
  const char* companion = "";    // A file to open from the library's folder; # is the library's
                                 // major and % its minor.
  StringList root_folders;  // "VARIABLE/glob": folders under a root that the environment names.
  StringList folders;       // Globs for the well-known folders.
  // The prefixes of libraries that it opens by their bare names, and cannot work without.
  StringList opens{};
  // The names of libraries that it may open later in the same way; # is the library's major.
  StringList may_open{};
};

struct BindingForVersion {
  const char* version;
  const char* binding;
};

// A symbol whose ABI differs in another accepted version.
struct RefusedSymbol {
  const char* version;
  const char* symbol;
};

// A function that an asm label exports under another name.
struct Label {
  const char* function;
  const char* symbol;
};

// Another symbol that does the same, for libraries that lack the first.
struct Substitute {
  const char* symbol;
  const char* replacement;
};

// A version that a library reports, although it has the ABI of another major.
struct MisreportedVersion {
  const char* version;
  const char* major;
};

struct Description {
  const char* api = "";
  const char* binding = "";
  const char* before_version = "";  // The words around a version in messages: "a CUDA ", " driver".
  const char* after_version = "";
  const char* advice = "";  // What to do when there is no library.
  StringList variables;     // Environment variables that may name the one file or folder to use.
  SearchPaths paths;
  const void* unused = nullptr;  // Format 1 has a member here.

  StringList versions;  // The accepted ones, the binding's own first: "12", "13", "11.2".
  int newest_major =
      0;  // The newest that the binding knows of; 0 if one library serves all majors.
  PairList<BindingForVersion> bindings;
  PairList<RefusedSymbol> refused;

  PairList<Label> labels;
  StringList basic_symbols;  // A library that lacks one of these is not this API's.
  PairList<Substitute> substitutes;
  // With "_13_", a missing f_13_2 falls back to f_13_1 and then to f_13_0.
  const char* before_minor = "";

  const char* version_symbol = "";
  // Calls that function. Returns false if its answer shows that the library is a stub.
  bool (*ask_version)(void* function, gpushim_version_number& version) = nullptr;
  bool version_gives_major = false;  // That answer outranks the file's name.
  PairList<MisreportedVersion> misreported{};

  bool works_in_static_programs = true;

  [[nodiscard]] bool has_majors() const { return newest_major != 0; }
};

}  // namespace gpushim::detail

GPUSHIM_DETAIL_END_HIDDEN

#endif
