#include "emit/report.hpp"

#include <fmt/core.h>
#include <array>
#include <nlohmann/json.hpp>

namespace gpushim::gen {
namespace {

const char* kind_name(Change::Kind kind) {
  switch (kind) {
    case Change::Kind::function_added:
      return "function added";
    case Change::Kind::function_removed:
      return "function removed";
    case Change::Kind::signature_changed:
      return "signature changed";
    case Change::Kind::alias_moved:
      return "alias moved";
    case Change::Kind::type_added:
      return "type added";
    case Change::Kind::type_removed:
      return "type removed";
    case Change::Kind::typedef_changed:
      return "typedef changed";
    case Change::Kind::layout_changed:
      return "layout changed";
    case Change::Kind::enumeration_changed:
      return "enumeration changed";
    case Change::Kind::macro_added:
      return "macro added";
    case Change::Kind::macro_removed:
      return "macro removed";
    case Change::Kind::macro_changed:
      return "macro changed";
    case Change::Kind::value_changed:
      return "value changed";
  }
  return "";
}

}  // namespace

std::string emit_text_report(const Api& before, const Api& after,
                             const std::vector<Change>& changes) {
  const auto count = [&](Impact impact) {
    return std::ranges::count(changes, impact, &Change::impact);
  };
  std::string text =
      fmt::format("{} {} to {}: {} break the ABI, {} break source, {} are harmless\n", before.name,
                  before.release, after.release, count(Impact::abi), count(Impact::source),
                  count(Impact::harmless));
  constexpr std::array headings{"Harmless", "Breaks source", "Breaks the ABI"};
  std::optional<Impact> section;
  for (const Change& change : changes) {
    if (section != change.impact)
      text += fmt::format("\n{}\n", headings.at(static_cast<std::size_t>(change.impact)));
    section = change.impact;
    text += fmt::format("  {}: {}\n", kind_name(change.kind), change.name);
    if (!change.detail.empty())
      text += "      " + replace_all(change.detail, "; ", "\n      ") + "\n";
    if (change.functions.empty()) continue;
    // A status code's type reaches every function, and a list of them all would bury the breaks.
    constexpr std::size_t most_listed = 12;
    text += change.impact == Impact::harmless && change.functions.size() > most_listed
                ? fmt::format("      reached by {} functions\n", change.functions.size())
                : "      reached by " + join(change.functions, ", ") + "\n";
  }
  return text;
}

std::string emit_json_report(const Api& before, const Api& after,
                             const std::vector<Change>& changes) {
  constexpr std::array impacts{"harmless", "source", "abi"};
  nlohmann::ordered_json report{{"format", 1},
                                {"api", before.name},
                                {"old", before.release},
                                {"new", after.release},
                                {"breaking", has_break(changes)},
                                {"changes", nlohmann::json::array()}};
  for (const Change& change : changes) {
    report["changes"].push_back({{"kind", kind_name(change.kind)},
                                 {"name", change.name},
                                 {"impact", impacts.at(static_cast<std::size_t>(change.impact))},
                                 {"detail", change.detail},
                                 {"functions", change.functions}});
  }
  return report.dump(1) + "\n";
}

std::string unsupported_report(const Api& api) {
  std::string text;
  for (const Omission& omission : api.omissions) {
    if (!omission.is_unsupported) continue;
    text += fmt::format("{}: {} {}: {}\n", omission.file, omission.kind_name(), omission.name,
                        omission.reason);
  }
  return text;
}

}  // namespace gpushim::gen
