// Writes a run of declarations inside the vendor's own guards, nested as the vendor nests them.
#pragma once

#include "emit/binding.hpp"

namespace gpushim::gen {

// What one generated file holds of the vendor's.
struct Section {
  std::string path;  // The generated file's, as it is included.
  Declarations declarations;
  std::set<std::string> files;  // The vendor's files that it stands for.
  // Those whose macros are defined when it is read. Its conditions may test a macro of any other.
  std::set<std::string> files_in_view;
};

// It declares only what the vendor's files show. `more` is text to put after that, with C linkage.
std::string emit_section(const Binding& binding, const Section& section,
                         const std::string& more = "");

// Those of the declarations that the vendor's files hide, where they hide them.
std::string emit_hidden(const Binding& binding, const Declarations& declarations);

// Retired declarations that are in no part.
std::string emit_retired(const Binding& binding, const Declarations& declarations);

// The text with C linkage, and inside the binding's inline namespace if it has one.
std::string with_c_linkage(const Binding& binding, const std::string& text);

// An #include from one generated file to another. Both paths start with "gpushim/".
std::string include_between(const std::string& includer, const std::string& included);

// The macro that precedes each function whose ABI differs in another major.
std::string differs_mark(const Binding& binding);

}  // namespace gpushim::gen
