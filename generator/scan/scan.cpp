#include "scan/scan.hpp"

#include <fmt/core.h>

#include "base/watchdog.hpp"
#include "model/selection.hpp"
#include "scan/merge.hpp"
#include "scan/ownership.hpp"
#include "scan/refusal.hpp"
#include "scan/sdk.hpp"
#include "scan/shared_headers.hpp"
#include "scan/switches.hpp"
#include "spec_reader/targets.hpp"

namespace gpushim::gen {
namespace {

std::string first_header(const Spec& spec) { return spec.headers.at(0).includes.at(0); }

// Appends the findings of the spec's next view.
void scan_next_view(const Spec& spec, const IncludePath& path, std::vector<Findings>& views) {
  const Watchdog watchdog(first_header(spec));
  const View& view = spec.views.at(views.size());
  views.push_back(read_view(parse_view(spec, view, path), spec, view, path, views));
}

// With no target chosen, the headers show every version that they know.
Spec with_targets_of_sdk(const Spec& spec, const IncludePath& path) {
  std::vector<Findings> views;
  scan_next_view(spec, path, views);
  std::vector<Declaration> declarations;
  for (Finding& finding : views.front().declarations)
    declarations.push_back(std::move(finding.declaration));
  return with_targets(spec, declarations);
}

Api finish(const Spec& spec, const IncludePath& path, const std::vector<Findings>& views) {
  refuse_unsupported(views);
  Api api = merge_views(spec, views);
  api.name = spec.api;
  api.unnumbered = !spec.default_major;
  narrow(api, spec.only, spec.exclude);
  mark_shared_headers(api, spec, path);
  if (spec.report_unsupported) {
    std::ranges::move(frozen_switches(views.front().switches, spec, path),
                      std::back_inserter(api.omissions));
  }
  return api;
}

// Adds the library's files that no earlier parse has read. C's verdict on a file stands.
void claim_files(const Ownership& ownership, const IncludePath& path, Spec& spec, Survey& found) {
  std::set<std::string> judged;
  for (const std::filesystem::path& input : found.inputs) judged.insert(path.name_of(input));
  for (const std::string& file : ownership.own_files()) {
    if (judged.contains(file)) continue;
    found.own_files.push_back(file);
    spec.headers.at(0).files.push_back(literal_glob(file));
  }
  for (const std::filesystem::path& input : ownership.inputs()) {
    if (!judged.contains(path.name_of(input))) found.inputs.push_back(input);
  }
}

}  // namespace

Api scan(Spec spec, const std::filesystem::path& sdk) {
  const IncludePath path(find_include_folder(spec, sdk), spec.arguments);
  const std::vector<Omission> absent = drop_absent_headers(spec, path);
  if (spec.targets) spec = with_targets_of_sdk(spec, path);
  if (std::ranges::none_of(spec.views, &View::is_cxx))
    spec.views.push_back(cxx_additions_view(false));
  std::vector<Findings> views;
  while (views.size() < spec.views.size()) scan_next_view(spec, path, views);
  Api api = finish(spec, path, views);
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
  const auto survey_last_view = [&] {
    const Watchdog watchdog(first_header(spec));
    const Unit unit = parse_view(spec, spec.views.back(), path);
    if (unit.errors().empty()) claim_files(Ownership(unit, spec, path, claims), path, spec, found);
    views.push_back(read_view(unit, spec, spec.views.back(), path, views));
  };
  survey_last_view();
  found.has_macros_for_cxx = views.front().has_macros_for_cxx;
  spec.views.push_back(cxx_additions_view(found.has_macros_for_cxx));
  survey_last_view();
  found.api = finish(spec, path, views);
  return found;
}

}  // namespace gpushim::gen
