#include "spec_reader/conventions.hpp"

#include "spec_reader/embedded.hpp"

namespace gpushim::gen {

void read_conventions(Table& top, Spec& spec) {
  top.table("abi", [&](Table& table) {
    table.optional("reserved", spec.abi.reserved);
    table.optional("sentinels", spec.abi.sentinels);
    table.optional("in_use", spec.abi.in_use);
    table.optional("opaque", spec.abi.opaque);
  });
  top.table("trace", [&](Table& table) {
    table.optional("variant_suffixes", spec.trace.variant_suffixes);
    table.optional("input_lists", spec.trace.input_lists);
  });
}

void read_typedef_units(Table& table, VersionSource& version) {
  table.optional("typedef_major_unit", version.typedef_major_unit);
  table.optional("typedef_minor_unit", version.typedef_minor_unit);
  table.expect(
      0 < version.typedef_minor_unit && version.typedef_minor_unit < version.typedef_major_unit,
      "typedef_minor_unit must be at least 1, and less than typedef_major_unit");
}

Spec default_spec() {
  Spec spec;
  Table::parse(embedded::defaults, "specs/shared/defaults.toml", [&](Table& top) {
    top.table("version", [&](Table& table) { read_typedef_units(table, spec.version); });
    read_conventions(top, spec);
  });
  return spec;
}

const Strings& shipped_api_names() {
  static const std::set<std::string> words = identifiers_in(embedded::api_names);
  static const Strings names(words.begin(), words.end());
  return names;
}

}  // namespace gpushim::gen
