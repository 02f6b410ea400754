#include "bundle/bundle.hpp"

#include "emit/emit.hpp"
#include "model/json.hpp"
#include "model/selection.hpp"
#include "spec_reader/targets.hpp"

namespace gpushim::gen {
namespace {

namespace fs = std::filesystem;

Files read_sources(const fs::path& folder) {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (contains(Strings{".h", ".hpp", ".cpp"}, entry.path().extension()))
      files[entry.path().lexically_relative(folder)] = read_file(entry);
  }
  return files;
}

Api read_api(const fs::path& folder) {
  return from_json(read_file(folder / "api.json"), folder / "api.json");
}

BindingFolder read_folder(const fs::path& folder, const Api& api) {
  const Files files = read_sources(folder);
  const fs::path path = folder / manifest_file;
  if (!fs::exists(path))
    return {api.binding(), files, manifest_of_format1(api.binding(), files, folder)};
  const Manifest manifest = parse_manifest(read_file(path), path);
  for (const Strings& names :
       {manifest.c_headers, manifest.cxx_headers, manifest.loader_headers, manifest.sources}) {
    for (const std::string& name : names) {
      if (!files.contains(name))
        throw Error("{} has lost its {}, so generate the folder again", folder.string(), name);
    }
  }
  return {api.binding(), files, manifest};
}

fs::path spec_of(const std::string& api, const fs::path& data) {
  return data / "generator/specs" / (api + ".toml");
}

// Empty if the name is not that of one of ours.
fs::path folder_of(const std::string& name, const fs::path& data) {
  if (!is_identifier(name)) return {};
  if (fs::exists(spec_of(name, data)))
    return data / "generated" /
           (name + std::to_string(read_spec(spec_of(name, data)).default_major.value_or(0)));
  return fs::exists(data / "generated" / name) ? data / "generated" / name : fs::path();
}

[[noreturn]] void refuse_unknown(const std::string& name, const fs::path& data) {
  std::set<std::string> known;
  for (const auto& entry : fs::directory_iterator(data / "generated"))
    known.insert(entry.path().filename());
  throw Error("{} is not a binding's folder, an API, or one of: {}", name,
              join({known.begin(), known.end()}, ", "));
}

// The functions that the loader and the hand-written supplements call.
std::set<std::string> needed_by_us(const Api& api, Spec& spec, const std::set<std::string>& kept) {
  const auto is_kept_extension = [&](const Declaration& function) {
    return kept.contains(function.name) && contains(spec.extensions->files, function.file);
  };
  if (spec.extensions && std::ranges::none_of(api.declarations, is_kept_extension))
    spec.extensions.reset();
  std::string text = spec.library.version.value_or(VersionQuery{}).function;
  if (spec.extensions) text += " " + spec.extensions->resolver;
  for (const Supplement& supplement : spec.supplements) text += " " + supplement.text;
  std::set<std::string> needed;
  const std::set<std::string> words = identifiers_in(text);
  for (const Declaration& declaration : api.declarations) {
    if (declaration.is_callable() && words.contains(declaration.name))
      needed.merge(functions_matching(api, declaration.name));
  }
  return needed;
}

BindingFolder emit_with_only(Api api, Spec spec, const Strings& only,
                             std::set<std::string>& unmatched) {
  std::set<std::string> kept;
  for (const std::string& glob : only) {
    const std::set<std::string> picked = functions_matching(api, glob);
    if (!picked.empty()) unmatched.erase(glob);
    kept.insert(picked.begin(), picked.end());
  }
  kept.merge(needed_by_us(api, spec, kept));
  keep_functions(api, kept, "it is not on the bundle's list");
  const Files files = emit({api, with_targets(spec, api.declarations)});
  return {api.binding(), files, parse_manifest(files.at(manifest_file), api.binding())};
}

// The majors that would serve, for the first API that the folder uses and `present` lacks.
Strings unmet_use(const BindingFolder& folder, const Strings& present) {
  std::map<std::string, Strings> majors;
  for (const std::string& used : folder.manifest.uses) majors[api_of(used)].push_back(used);
  for (const auto& [api, bindings] : majors) {
    if (std::ranges::find_first_of(bindings, present) == bindings.end()) return bindings;
  }
  return {};
}

// Each binding goes after those whose types it uses.
std::vector<BindingFolder> in_order_of_use(std::vector<BindingFolder> folders) {
  Strings named;
  for (const BindingFolder& folder : folders) named.push_back(folder.name);
  for (const BindingFolder& folder : folders) {
    if (const Strings unmet = unmet_use(folder, named); !unmet.empty())
      throw Error("{} uses the types of {}, so name that binding too", folder.name,
                  join(unmet, " or "));
  }
  Strings placed;
  for (auto next = folders.begin(); next != folders.end(); ++next) {
    const auto ready = std::find_if(next, folders.end(), [&](const BindingFolder& folder) {
      return unmet_use(folder, placed).empty();
    });
    if (ready == folders.end())
      throw Error("{} and a binding that it uses need each other", next->name);
    std::rotate(next, ready, ready + 1);
    placed.push_back(next->name);
  }
  return folders;
}

}  // namespace

Files bundle(const Strings& bindings, const Strings& only, const fs::path& data) {
  if (!fs::is_directory(data / "runtime/src") || !fs::is_directory(data / "generated"))
    throw Error("{} does not have gpushim's runtime and bindings; name their folder with --from",
                data.string());
  std::vector<BindingFolder> parts;
  std::map<std::string, std::string> taken;
  std::set<std::string> unmatched(only.begin(), only.end());
  for (const std::string& name : bindings) {
    const fs::path ours = folder_of(name, data);
    if (ours.empty() && !fs::exists(fs::path(name) / "binding.cmake")) refuse_unknown(name, data);
    const fs::path folder = ours.empty() ? fs::path(name) : ours;
    const Api api = read_api(folder);
    if (const auto [first, is_new] = taken.emplace(api.name, api.binding()); !is_new) {
      if (first->second == api.binding()) continue;
      throw Error("{} and {} define the same symbols, so a bundle can hold only one", first->second,
                  api.binding());
    }
    if (only.empty() || ours.empty()) {
      parts.push_back(read_folder(folder, api));
    } else {
      parts.push_back(emit_with_only(api, read_spec(spec_of(api.name, data)), only, unmatched));
    }
  }
  if (!unmatched.empty())
    throw Error("--only: no function of the named bindings matches {}",
                join({unmatched.begin(), unmatched.end()}, ", "));
  return amalgamate(read_sources(data / "runtime"), in_order_of_use(parts));
}

}  // namespace gpushim::gen
