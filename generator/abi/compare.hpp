// What changed between two versions of an API. The `diff` report comes from this, and so does
// the list of functions that must not be called in another major's library.
#pragma once

#include "model/abi_names.hpp"
#include "model/api.hpp"

namespace gpushim::gen {

enum class Impact : std::uint8_t {
  harmless,
  source,  // Code may stop compiling or linking, or mean something else once recompiled.
  abi,     // A compiled call may pass or get the wrong bytes.
};

struct Change {
  enum class Kind : std::uint8_t {
    function_added,
    function_removed,
    signature_changed,
    alias_moved,  // A name now leads to another symbol.
    type_added,
    type_removed,
    typedef_changed,
    layout_changed,
    enumeration_changed,
    macro_added,
    macro_removed,
    macro_changed,
    value_changed,
  };

  Kind kind = Kind::function_added;
  std::string name;
  std::string detail;
  Impact impact = Impact::harmless;
  Strings functions;  // For a type: the functions that its change affects.
};

std::vector<Change> compare(const Api& before, const Api& after, const AbiNames& names);

bool has_break(const std::vector<Change>& changes);

// Returns the functions that both versions have, but with different ABIs.
std::set<std::string> functions_that_differ(const std::vector<Change>& changes);

}  // namespace gpushim::gen
