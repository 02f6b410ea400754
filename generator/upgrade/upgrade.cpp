#include "upgrade/upgrade.hpp"

#include "emit/emit.hpp"
#include "emit/report.hpp"
#include "spec_reader/targets.hpp"
#include "upgrade/history.hpp"

namespace gpushim::gen {
namespace {

void inherit(Api& api, const std::vector<Api>& known) {
  for (const Api& other : known) {
    if (other.name != api.name)
      throw Error("a scan of {} is no history of {}", other.name, api.name);
    if (other.version.major != api.version.major) continue;
    if (api.version < other.version) {
      throw Error("{} already has {}, and this SDK is the older {}", api.binding(), other.release,
                  api.release);
    }
    carry_over(api, other);
    // A function that differed from another major in an earlier release stays refused, because
    // programs may have been built with that release.
    api.other_majors.insert(other.other_majors.begin(), other.other_majors.end());
  }
}

}  // namespace

Upgrade upgrade(Api scanned, const Spec& spec, const std::vector<Api>& bindings,
                const std::vector<Api>& earlier, const OutputCheck& check) {
  if (scanned.unnumbered)
    throw Error("upgrade is for an API with majors, and the spec of {} has no [version]", spec.api);
  std::vector<Api> known = bindings;
  known.insert(known.end(), earlier.begin(), earlier.end());
  std::ranges::stable_sort(known, std::greater(), &Api::version);
  inherit(scanned, known);
  mark_new_types(scanned, spec, known);
  known.push_back(scanned);

  std::vector<Api> updated{scanned};
  const Api* previous = nullptr;
  for (const Api& binding : bindings) {
    if (binding.version.major != scanned.version.major) updated.push_back(binding);
    if (binding.version <= scanned.version &&
        (previous == nullptr || previous->version < binding.version)) {
      previous = &binding;
    }
  }
  Upgrade result;
  for (Api& api : updated) {
    date_functions(api, spec, known);
    compare_with_other_majors(api, spec, known);
    const Spec expanded = with_targets(spec, api.declarations);
    result.folders[api.binding()] = emit({api, expanded});
    check(result.folders[api.binding()], expanded);
  }
  if (previous == nullptr || previous->version.major != scanned.version.major) {
    result.report = scanned.binding() + " is a new binding\n";
  }
  if (previous != nullptr)
    result.report += emit_text_report(*previous, scanned, compare(*previous, scanned, spec.abi));
  return result;
}

}  // namespace gpushim::gen
