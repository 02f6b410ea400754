#include "emit/emit.hpp"

#include <fmt/format.h>

#include "model/json.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* cmake_file = R"(# {banner}
gpushim_add_generated_binding(API {api}{major}{default} FOLDER "${{CMAKE_CURRENT_LIST_DIR}}"
  SOURCES {sources}{shim}{uses})
)";

std::string names_of(const Files& files) {
  Strings names;
  for (const auto& file : files) names.push_back(file.first);
  return join(names, " ");
}

}  // namespace

Files emit(const Binding& binding) {
  const Api& api = binding.api;
  const Spec& spec = binding.spec;
  check_spec_against_api(binding);
  const std::string stem = "include/gpushim/" + binding.name();
  Files files = emit_c_headers(binding);
  files[stem + "_loader.h"] = emit_loader_header(binding);
  for (const Header& header : spec.headers) {
    if (binding.has_wrappers(header)) {
      files[stem + header.suffix + ".hpp"] = emit_cxx_header(binding, header);
    }
  }
  files.merge(emit_alias_headers(binding, files));

  Files sources{{"slots.cpp", emit_slots(binding)}, {"names.cpp", emit_name_tables(binding)}};
  sources["trace.cpp"] = emit_trace(binding);
  if (spec.extensions) sources["extensions.cpp"] = emit_extension_source(binding);
  const Files shim = emit_c_shim(binding);
  files.insert(sources.begin(), sources.end());
  files.insert(shim.begin(), shim.end());
  const Strings used = binding.used_bindings();
  files["binding.cmake"] = fmt::format(
      cmake_file, "banner"_a = binding.banner(),
      "major"_a = api.unnumbered ? "" : fmt::format(" MAJOR {}", api.version.major),
      "api"_a = api.name, "default"_a = binding.is_default() ? " DEFAULT" : "",
      "sources"_a = names_of(sources), "shim"_a = shim.size() > 1 ? " SHIM " + names_of(shim) : "",
      "uses"_a = used.empty() ? "" : " USES " + join(used, " "));
  Manifest manifest = manifest_of(binding.name(), files, binding.widest_macros());
  manifest.uses = used;
  files[manifest_file] = emit_manifest(manifest, binding.banner());
  files["api.json"] = to_json(binding.unadapted);
  return files;
}

}  // namespace gpushim::gen
