#include "spec_reader/targets.hpp"

#include <fmt/format.h>

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* default_target_code =
    R"(/* A target that is missing or unknown means {version}, which later bindings do not change. */
#if defined({macro}) && \
    {is_unknown}
#undef {macro}
#endif
#ifndef {macro}
#define {macro} {number}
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

Supplement default_target(const TargetSpec& targets, const FoundTargets& found) {
  const Version chosen = found.versions.contains(targets.default_version)
                             ? targets.default_version
                             : *found.versions.rbegin();
  Strings tests;
  for (const Version version : found.versions)
    tests.push_back(fmt::format("{} != {}", targets.macro, targets.number(version)));
  Supplement supplement;
  supplement.file = "[targets]";
  supplement.starts = found.file;
  supplement.text = fmt::format(default_target_code, "macro"_a = targets.macro,
                                "version"_a = chosen.text(), "number"_a = targets.number(chosen),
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
  const auto definition = [&](Version version) {
    return fmt::format("{}={}", targets.macro, targets.number(version));
  };

  Strings conditions;
  std::vector<View> target_views;
  for (const Version version : found.versions) {
    View& view = target_views.emplace_back();
    view.name = fmt::format("target_{}", targets.number(version));
    view.version = version;
    view.define = targets.define;
    view.define.push_back(definition(version));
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
  // The other views must see every declaration, though the default target may be an older one.
  for (View& view : spec.views) {
    const auto is_target = [&](const std::string& text) {
      return text.starts_with(targets.macro + "=");
    };
    if (std::ranges::none_of(view.define, is_target)) view.define.push_back(definition(newest));
  }
  spec.views.insert(spec.views.end(), target_views.begin(), target_views.end());
  spec.conditions.insert(spec.conditions.begin(), conditions.begin(), conditions.end());
  spec.supplements.insert(spec.supplements.begin(), default_target(targets, found));
  return spec;
}

}  // namespace gpushim::gen
