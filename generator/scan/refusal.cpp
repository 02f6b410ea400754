#include "scan/refusal.hpp"

namespace gpushim::gen {
namespace {

// Returns a test for each macro that a view sets, with the views in which that test is true.
std::map<std::string, ViewSet> tests_of_view_macros(const Spec& spec) {
  std::map<std::string, ViewSet> tests;
  for (std::size_t index = 0; index < spec.views.size(); ++index) {
    const ViewSet bit = ViewSet{1} << index;
    for (const std::string& definition : spec.views[index].define) {
      tests["defined(" + definition.substr(0, definition.find('=')) + ")"] |= bit;
      if (contains(definition, '=')) tests[replace_all(definition, "=", " == ")] |= bit;
    }
    for (const std::string& macro : spec.views[index].undefine)
      tests.try_emplace("defined(" + macro + ")", ~ViewSet{0}).first->second &= ~bit;
  }
  return tests;
}

}  // namespace

void refuse_unsupported(const std::vector<Findings>& views) {
  Strings faults;
  std::set<std::string> rules;
  for (const Findings& view : views) {
    for (const auto& [subject, line] : view.refused) {
      const std::string fault = fmt::format("{}:{}: {} {}: {}", subject.file, line,
                                            subject.kind_name(), subject.name, subject.reason);
      if (!contains(faults, fault)) faults.push_back(fault);
      rules.insert(fmt::format(
          "\n\n[[omit]]\nfiles = [\"{}\"]\nkinds = [\"{}\"]\nnames = [\"{}\"]\nreason = \"{}\"",
          escape(literal_glob(subject.file)), subject.kind_name(),
          escape(literal_glob(subject.name)), escape(subject.reason)));
    }
  }
  if (faults.empty()) return;
  throw Error(
      "{}\nProvide each in a supplement, set report_unsupported, or add these lines to the spec:{}",
      join(faults, "\n"), join({rules.begin(), rules.end()}, ""));
}

std::string advice_on_conditions(const Spec& spec, std::vector<Condition> terms, ViewSet wanted,
                                 ViewSet unwanted) {
  const std::size_t known = terms.size();
  for (const auto& [text, holds_in] : tests_of_view_macros(spec)) {
    if (!contains(spec.conditions, text)) terms.push_back({text, holds_in});
  }
  const std::optional<Condition> found = separate(terms, wanted, unwanted);
  if (!found) return "Add the #if that is around it to the spec's `conditions`.";
  std::string lines;
  for (std::size_t index = known; index < terms.size(); ++index) {
    if (found->text.find(terms[index].text) != std::string::npos)
      lines += fmt::format("\n  \"{}\",", escape(terms[index].text));
  }
  return "Add these lines to the spec's `conditions`:\n" + lines;
}

}  // namespace gpushim::gen
