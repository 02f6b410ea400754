#include "emit/manifest.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace gpushim::gen {
namespace {

// The banner is on the first line, where the generator looks for it before it replaces a file.
constexpr const char* manifest_text = R"({{"note": {},
 "format": {},
 "loader_headers": {},
 "c_headers": {},
 "cxx_headers": {},
 "sources": {},
 "undefine": {},
 "define": {},
 "uses": {}}}
)";

std::string json_text(const nlohmann::json& value) { return value.dump(); }

// Those that match the glob, with `first` before the others.
Strings paths_matching(const Files& files, const std::string& glob, const std::string& first = "") {
  Strings paths;
  for (const auto& [path, text] : files) {
    // The parts come with the headers that include them.
    if (matches_any({glob}, path) && !matches_any({"include/gpushim/*/*"}, path))
      paths.insert(path == first ? paths.begin() : paths.end(), path);
  }
  return paths;
}

}  // namespace

Manifest manifest_of(const std::string& binding, const Files& files, ViewMacros macros) {
  return {paths_matching(files, "include/*_loader.h"),
          paths_matching(files, "include/*.h", "include/gpushim/" + binding + ".h"),
          paths_matching(files, "include/*.hpp"),
          paths_matching(files, "*.cpp", "slots.cpp"),
          std::move(macros),
          {}};
}

std::string emit_manifest(const Manifest& manifest, const std::string& banner) {
  return fmt::format(manifest_text, json_text(banner), folder_format,
                     json_text(manifest.loader_headers), json_text(manifest.c_headers),
                     json_text(manifest.cxx_headers), json_text(manifest.sources),
                     json_text(manifest.macros.undefine), json_text(manifest.macros.define),
                     json_text(manifest.uses));
}

Manifest parse_manifest(const std::string& text, const std::string& origin) {
  try {
    const auto json = nlohmann::json::parse(text);
    if (const int format = json.at("format"); format != folder_format) {
      throw Error("{} has format {}, but this gpushim-gen reads format {}", origin, format,
                  folder_format);
    }
    Manifest manifest;
    json.at("loader_headers").get_to(manifest.loader_headers);
    json.at("c_headers").get_to(manifest.c_headers);
    json.at("cxx_headers").get_to(manifest.cxx_headers);
    json.at("sources").get_to(manifest.sources);
    json.at("undefine").get_to(manifest.macros.undefine);
    json.at("define").get_to(manifest.macros.define);
    manifest.uses = json.value("uses", Strings{});
    return manifest;
  } catch (const nlohmann::json::exception& error) {
    throw Error("{} is damaged, so generate its folder again: {}", origin, error.what());
  }
}

std::string emit_directives(const ViewMacros& macros) {
  std::string text = "#define GPUSHIM_DETAIL_STAND_INS\n";
  for (const std::string& name : macros.undefine) text += fmt::format("#undef {}\n", name);
  for (const auto& [name, value] : macros.define)
    text += fmt::format("#define {} {}\n", name, value);
  return text;
}

}  // namespace gpushim::gen
