// Writes the options of `bind` as a spec.
#pragma once

#include "bind/locate.hpp"

namespace gpushim::gen {

// The parts of the spec that are known only after a scan.
struct Discovered {
  Strings own_files;
  bool has_macros_for_cxx = false;
  std::set<std::string> functions;
};

// The user may edit the spec, so the text lacks the mark that lets the generator replace a file.
std::string spec_text(const BindRequest& request, const Located& located, const Discovered& found);

// Whether the file exists and has the same keys and values as the text, in any layout.
bool holds_same_spec(const std::filesystem::path& file, const std::string& text);

}  // namespace gpushim::gen
