#include "scan/omissions.hpp"

namespace gpushim::gen {
namespace {

bool allows(const Strings& globs, const std::string& text) {
  return globs.empty() || matches_any(globs, text);
}

}  // namespace

const OmitRule* rule_for_whole_file(const Spec& spec, const std::string& file) {
  const auto found = std::ranges::find_if(spec.omit, [&](const OmitRule& rule) {
    return rule.kinds.empty() && rule.names.empty() && matches_any(rule.files, file);
  });
  return found != spec.omit.end() ? &*found : nullptr;
}

std::optional<Omission> omitted_by_rule(const Spec& spec, Omission subject) {
  for (const OmitRule& rule : spec.omit) {
    if (allows(rule.files, subject.file) && allows(rule.kinds, subject.kind_name()) &&
        allows(rule.names, subject.name)) {
      subject.reason = rule.reason;
      return subject;
    }
  }
  return std::nullopt;
}

std::optional<Omission> written_by_hand(const Spec& spec, Omission subject) {
  for (const Supplement& supplement : spec.supplements) {
    const bool provides =
        subject.kind == Omission::Kind::cxx_members
            ? supplement.record == subject.name
            : (supplement.starts == subject.file || supplement.ends == subject.file) &&
                  (matches_any(supplement.provides, subject.name) ||
                   identifiers_in(supplement.text).contains(subject.name));
    if (provides) {
      subject.reason = "it is code, not an interface fact; a supplement has our own";
      subject.supplement = supplement.file;
      return subject;
    }
  }
  return std::nullopt;
}

}  // namespace gpushim::gen
