// What one view of the headers holds.
#pragma once

#include "model/api.hpp"
#include "scan/source_map.hpp"

namespace gpushim::gen {

struct Finding {
  Declaration declaration;
  Order order;
};

struct Findings {
  std::vector<Finding> declarations;
  std::vector<Omission> omissions;
  // What cannot be bound and the spec does not account for, each with its line.
  std::vector<std::pair<Omission, unsigned>> refused;
  std::map<std::string, Guard> guards;
  std::set<std::string> true_conditions;
  std::map<std::string, std::string> foreign_results;
  bool has_macros_for_cxx = false;  // Some #define is inside a test of __cplusplus.
  std::optional<std::int64_t> major;
  std::optional<std::int64_t> minor;

  Declaration& add(Declaration::Kind kind, std::string name, const Place& place) {
    Finding& finding = declarations.emplace_back();
    finding.order = place.order;
    finding.declaration.kind = kind;
    finding.declaration.name = std::move(name);
    finding.declaration.file = place.file;
    finding.declaration.guard = place.guard;
    return finding.declaration;
  }
};

// Adds the types and functions.
void find_declarations(const Unit& unit, const SourceMap& map, const Spec& spec, const View& view,
                       Findings& findings);

// Adds the #include lines.
void find_includes(const Unit& unit, const SourceMap& map, const Spec& spec, Findings& findings);

// Adds the macros that are still defined at the end of the headers.
void find_macros(const Unit& unit, const SourceMap& map, const Spec& spec, Findings& findings);

// Throws if the headers do not compile.
Unit parse_view(const Spec& spec, const View& view, const IncludePath& path);

// The declarations come in reading order.
Findings read_view(const Unit& unit, const Spec& spec, const View& view, const IncludePath& path);

}  // namespace gpushim::gen
