#include "scan/scan.hpp"

#include <fmt/core.h>

#include "base/watchdog.hpp"
#include "model/selection.hpp"
#include "scan/merge.hpp"
#include "scan/ownership.hpp"
#include "scan/refusal.hpp"
#include "scan/sdk.hpp"
#include "spec_reader/targets.hpp"

namespace gpushim::gen {
namespace {

std::string first_header(const Spec& spec) { return spec.headers.at(0).includes.at(0); }

Findings scan_view(const Spec& spec, const View& view, const IncludePath& path) {
  const Watchdog watchdog(first_header(spec));
  return read_view(parse_view(spec, view, path), spec, view, path);
}

// With no target chosen, the headers show every version that they know.
Spec with_targets_of_sdk(const Spec& spec, const IncludePath& path) {
  std::vector<Declaration> declarations;
  for (Finding& finding : scan_view(spec, spec.views.at(0), path).declarations)
    declarations.push_back(std::move(finding.declaration));
  return with_targets(spec, declarations);
}

Api finish(const Spec& spec, const std::vector<Findings>& views) {
  refuse_unsupported(views);
  Api api = merge_views(spec, views);
  api.name = spec.api;
  api.unnumbered = !spec.default_major;
  narrow(api, spec.only, spec.exclude);
  return api;
}

}  // namespace

Api scan(Spec spec, const std::filesystem::path& sdk) {
  const IncludePath path(find_include_folder(spec, sdk), spec.arguments);
  const std::vector<Omission> absent = drop_absent_headers(spec, path);
  if (spec.targets) spec = with_targets_of_sdk(spec, path);
  std::vector<Findings> views;
  views.reserve(spec.views.size());
  for (const View& view : spec.views) views.push_back(scan_view(spec, view, path));
  Api api = finish(spec, views);
  if (!api.unnumbered) {
    api.version = find_version(spec, sdk, path.first(), views.front());
    api.release = api.version.text();
  }
  if (spec.library.last_minor)
    api.minor_suffix = fmt::format("_{}_{}", api.version.major, api.version.minor);
  api.omissions.insert(api.omissions.end(), absent.begin(), absent.end());
  return api;
}

Survey survey(Spec spec, const std::filesystem::path& include_folder, const Claims& claims) {
  const IncludePath path(include_folder, spec.arguments);
  Survey found;
  std::vector<Findings> views;
  {
    const Watchdog watchdog(first_header(spec));
    const Unit unit = parse_view(spec, spec.views.at(0), path);
    const Ownership ownership(unit, spec, path, claims);
    found.own_files = ownership.own_files();
    found.inputs = ownership.inputs();
    for (const std::string& file : found.own_files)
      spec.headers.at(0).files.push_back(literal_glob(file));
    views.push_back(read_view(unit, spec, spec.views.at(0), path));
  }
  found.has_macros_for_cxx = views.front().has_macros_for_cxx;
  if (found.has_macros_for_cxx) {
    spec.views.push_back(cxx_macros_view());
    views.push_back(scan_view(spec, spec.views.back(), path));
  }
  found.api = finish(spec, views);
  return found;
}

}  // namespace gpushim::gen
