#include "scan/scan.hpp"

#include <fmt/core.h>

#include "scan/merge.hpp"
#include "scan/sdk.hpp"

namespace gpushim::gen {

Api scan(Spec spec, const std::filesystem::path& sdk) {
  const std::filesystem::path include_folder = find_include_folder(spec, sdk);
  const std::vector<Omission> absent = drop_absent_headers(spec, include_folder);
  std::vector<Findings> views;
  views.reserve(spec.views.size());
  for (const View& view : spec.views) views.push_back(scan_view(spec, view, include_folder));
  Api api = merge_views(spec, views);
  api.name = spec.api;
  api.version = find_version(spec, sdk, include_folder, views.front());
  api.release = api.version.text();
  if (spec.library.last_minor)
    api.minor_suffix = fmt::format("_{}_{}", api.version.major, api.version.minor);
  api.omissions.insert(api.omissions.end(), absent.begin(), absent.end());
  return api;
}

}  // namespace gpushim::gen
