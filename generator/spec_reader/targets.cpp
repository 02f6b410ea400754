#include "spec_reader/targets.hpp"

#include <fmt/format.h>

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* unknown_target_code =
    R"(/* A target that is no known version means the default. */
#if defined({macro}) && \
    {is_unknown}
#undef {macro}
#endif
)";

struct FoundTargets {
  std::set<Version> versions;
  std::string file;  // The header that defines their macros.
};

FoundTargets find_targets(const TargetSpec& targets, const std::vector<Declaration>& declarations) {
  FoundTargets found;
  for (const Declaration& macro : declarations) {
    const std::optional<Version> version = version_in(macro.name, targets.shown_by);
    if (!version || macro.kind != Declaration::Kind::macro || macro.retired) continue;
    found.versions.insert(*version);
    found.file = macro.file;
  }
  if (found.versions.empty())
    throw Error("the headers define no macro like {}, which [targets] names", targets.shown_by);
  return found;
}

Supplement drop_unknown_target(const TargetSpec& targets, const FoundTargets& found) {
  Strings tests;
  for (const Version version : found.versions)
    tests.push_back(fmt::format("{} != {}", targets.macro, targets.number(version)));
  Supplement supplement;
  supplement.file = "[targets]";
  supplement.starts = found.file;
  supplement.text = fmt::format(unknown_target_code, "macro"_a = targets.macro,
                                "is_unknown"_a = join(tests, " && \\\n    "));
  return supplement;
}

}  // namespace

Spec with_targets(Spec spec, const std::vector<Declaration>& declarations) {
  if (!spec.targets) return spec;
  const TargetSpec targets = *spec.targets;
  spec.targets.reset();
  const FoundTargets found = find_targets(targets, declarations);
  const Version newest = *found.versions.rbegin();

  Strings conditions;
  std::vector<View> target_views;
  for (const Version version : found.versions) {
    View& view = target_views.emplace_back();
    view.name = fmt::format("target_{}", targets.number(version));
    view.version = version;
    view.define = targets.define;
    view.define.push_back(fmt::format("{}={}", targets.macro, targets.number(version)));
    if (version != *found.versions.begin())
      conditions.push_back(fmt::format("{} >= {}", targets.macro, targets.number(version)));
  }
  for (const auto& [name, pattern] : targets.switches) {
    for (const Version version : found.versions) {
      if (version == newest) continue;
      View& view = spec.views.emplace_back();
      view.name = fmt::format("{}_{}_{}", name, version.major, version.minor);
      view.define = {version.fill(pattern)};
      spec.conditions.push_back("defined(" + version.fill(pattern) + ")");
    }
  }
  spec.views.insert(spec.views.end(), target_views.begin(), target_views.end());
  spec.conditions.insert(spec.conditions.begin(), conditions.begin(), conditions.end());
  spec.supplements.insert(spec.supplements.begin(), drop_unknown_target(targets, found));
  return spec;
}

}  // namespace gpushim::gen
