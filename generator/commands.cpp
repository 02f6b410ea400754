#include "commands.hpp"

#include <iostream>

#include "bind/bind.hpp"
#include "bind/function_list.hpp"
#include "bundle/bundle.hpp"
#include "emit/emit.hpp"
#include "emit/report.hpp"
#include "model/json.hpp"
#include "scan/compile_check.hpp"
#include "scan/scan.hpp"
#include "spec_reader/targets.hpp"
#include "upgrade/history.hpp"
#include "upgrade/upgrade.hpp"

namespace gpushim::gen {
namespace {

namespace fs = std::filesystem;

Api read_api(const fs::path& path) { return from_json(read_file(path), path.string()); }

Api scan_sdk(const Spec& spec, const Options& options) {
  Api api = scan(spec, options.sdk);
  if (!options.release.empty()) api.release = options.release;
  date_functions(api, spec, {});
  std::cerr << unsupported_report(api);
  return api;
}

std::vector<Api> bindings_in(const fs::path& folder, const std::string& api) {
  std::set<fs::path> found;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(api) && name.size() > api.size() &&
        name.find_first_not_of("0123456789", api.size()) == std::string::npos &&
        fs::exists(entry.path() / "api.json")) {
      found.insert(entry.path() / "api.json");
    }
  }
  std::vector<Api> bindings;
  bindings.reserve(found.size());
  for (const fs::path& path : found) bindings.push_back(read_api(path));
  return bindings;
}

// Returns the folder of the runtime's sources and the bindings, in an installation or a build tree.
fs::path data_folder() {
  std::error_code unknown;
  return (fs::canonical("/proc/self/exe", unknown).parent_path() / GPUSHIM_DATA_FROM_PROGRAM)
      .lexically_normal();
}

fs::path runtime_headers() { return data_folder() / "runtime/include"; }

// The headers of the bindings that a spec uses are in or beside the output, or among our own.
Spec read_spec_with_used_headers(const Options& options) {
  Spec spec = read_spec(options.spec);
  if (spec.uses.empty()) return spec;
  const fs::path out = fs::absolute(fs::path(options.out) / "").lexically_normal().parent_path();
  for (const fs::path& parent : {out, out.parent_path(), data_folder() / "generated"}) {
    std::error_code absent;
    for (const fs::path& folder : fs::directory_iterator(parent, absent)) {
      if (fs::exists(folder / manifest_file, absent) && api_of(folder.filename()) != spec.api)
        spec.arguments.push_back("-I" + (folder / "include").string());
    }
  }
  spec.arguments.push_back("-I" + runtime_headers().string());
  return spec;
}

OutputCheck compile_check(const Spec& spec, const Options& options) {
  const CompileCheck check{runtime_headers(),
                           options.sdk.empty() ? "" : find_include_folder(spec, options.sdk)};
  return [check](const Files& files, const Spec& expanded) { check.everything(files, expanded); };
}

void write_binding(const Api& api, const Spec& spec, const Options& options) {
  const Spec expanded = with_targets(spec, api.declarations);
  const Files files = emit({api, expanded});
  compile_check(spec, options)(files, expanded);
  write_bindings({{options.out, files}});
}

}  // namespace

int run_bind(const Options& options) {
  std::cout << bind(options.bind, runtime_headers());
  return 0;
}

int run_bundle(const Options& options) {
  const Strings only = options.only.empty() ? Strings{} : read_function_list(options.only);
  Files files;
  for (auto& [name, text] : bundle(options.bindings, only,
                                   options.from.empty() ? data_folder() : fs::path(options.from)))
    files[fs::path(options.out) / name] = std::move(text);
  write_files(files);
  return 0;
}

int run_scan(const Options& options) {
  write_files({{options.out, to_json(scan_sdk(read_spec_with_used_headers(options), options))}});
  return 0;
}

int run_emit(const Options& options) {
  const Spec spec = read_spec_with_used_headers(options);
  write_binding(read_api(options.api), spec, options);
  return 0;
}

int run_generate(const Options& options) {
  const Spec spec = read_spec_with_used_headers(options);
  write_binding(scan_sdk(spec, options), spec, options);
  return 0;
}

int run_upgrade(const Options& options) {
  const Spec spec = read_spec_with_used_headers(options);
  std::vector<Api> earlier;
  earlier.reserve(options.earlier.size());
  for (const std::string& path : options.earlier) earlier.push_back(read_api(path));
  Upgrade result = upgrade(scan_sdk(spec, options), spec, bindings_in(options.out, spec.api),
                           earlier, compile_check(spec, options));
  std::map<std::string, Files> folders;
  for (auto& [name, files] : result.folders)
    folders[fs::path(options.out) / name] = std::move(files);
  write_bindings(folders);
  std::cout << result.report;
  return 0;
}

int run_diff(const Options& options) {
  const Api before = read_api(options.old_api);
  const Api after = read_api(options.api);
  if (before.name != after.name)
    throw Error("{} and {} are different APIs", before.name, after.name);
  const Spec spec = options.spec.empty() ? default_spec() : read_spec(options.spec);
  if (!options.spec.empty() && spec.api != after.name)
    throw Error("the spec is for {}, not for {}", spec.api, after.name);
  const std::vector<Change> changes = compare(before, after, spec.abi);
  std::cout << (options.json ? emit_json_report : emit_text_report)(before, after, changes);
  return has_break(changes) ? 1 : 0;
}

}  // namespace gpushim::gen
