#include "scan/scan.hpp"

#include <fmt/core.h>

#include "scan/merge.hpp"
#include "scan/sdk.hpp"

namespace gpushim::gen {

Api scan(const Spec& spec, const std::filesystem::path& sdk) {
  const std::filesystem::path include_folder = find_include_folder(spec, sdk);
  std::vector<Findings> views;
  views.reserve(spec.views.size());
  for (const View& view : spec.views) views.push_back(scan_view(spec, view, include_folder));
  const Version version = find_version(spec, sdk, include_folder, views.front());
  Api api = merge_views(spec, views);
  api.name = spec.api;
  api.major = version.major;
  api.minor = version.minor;
  api.release = fmt::format("{}.{}", version.major, version.minor);
  return api;
}

}  // namespace gpushim::gen
