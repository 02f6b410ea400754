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
  std::map<std::string, ForeignValue> foreign_values;
  std::vector<Enumerator> foreign_status;
  std::map<std::string, Switch> switches;  // The macros that are tested, and a program may set.
  std::set<std::string> records_with_constructors;  // Those that are left out too.
  bool has_macros_for_cxx = false;                  // Some #define is inside a test of __cplusplus.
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

// Adds the types and functions. `in_c` has the names that C declares, for a view that only adds.
void find_declarations(const Unit& unit, const SourceMap& map, const Spec& spec, const View& view,
                       const std::set<std::string>& in_c, Findings& findings);

// Adds the #include lines.
void find_includes(const Unit& unit, const SourceMap& map, const Spec& spec, Findings& findings);

// Adds the macros that are still defined at the end of the headers.
void find_macros(const Unit& unit, const SourceMap& map, const Spec& spec, Findings& findings);

// Adds the spec's failure values that a foreign header defines.
void find_foreign_values(const Unit& unit, const SourceMap& map, const Spec& spec,
                         const IncludePath& path, Findings& findings);

// Leaves in the C++ view only what C lacks, and what the two share. Where they differ, C's form is
// kept and the difference is reported.
void reduce_to_additions(const View& view, Findings& cxx, Findings& c);

// Returns a source that includes the headers.
std::string source_of(const Spec& spec, const View& view);

// Parses a source with the view's options, whatever errors it has.
Unit parse_in_view(const std::string& source, const Spec& spec, const View& view,
                   const IncludePath& path);

// Throws if the headers do not compile in a view in which they must.
Unit parse_view(const Spec& spec, const View& view, const IncludePath& path);

// The declarations come in reading order. `earlier` are the findings of the views before this one.
Findings read_view(const Unit& unit, const Spec& spec, const View& view, const IncludePath& path,
                   std::vector<Findings>& earlier);

}  // namespace gpushim::gen
