// manifest.json: what a binding's folder holds, for programs that must put its files together.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpushim::gen {

inline constexpr const char* manifest_file = "manifest.json";

// A folder of format 1 has no manifest.
inline constexpr int folder_format = 2;

// The macros that a binding's sources set before they include its headers.
struct ViewMacros {
  std::set<std::string> undefine;
  std::map<std::string, std::string> define;
};

// Paths are relative to the folder. Each list is in an order in which one file can hold them all.
struct Manifest {
  Strings loader_headers;
  Strings c_headers;
  Strings cxx_headers;
  Strings sources;
  ViewMacros macros;
  Strings uses;  // The bindings whose headers must come first: of each API, one major.
};

Manifest manifest_of(const std::string& binding, const Files& files, ViewMacros macros);

std::string emit_manifest(const Manifest& manifest, const std::string& banner);
Manifest parse_manifest(const std::string& text, const std::string& origin);

std::string emit_directives(const ViewMacros& macros);

}  // namespace gpushim::gen
