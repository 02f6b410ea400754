#include "emit/refusals.hpp"

#include <fmt/format.h>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

// A refusal that reads no argument takes none, so that more functions can share it.
Type type_of_refusal(const Type& function, const std::string& body) {
  Type type = naming_only_what_is_used(function, body);
  if (std::ranges::all_of(type.parameters, &std::string::empty, &Parameter::name)) {
    type.parameters.clear();
    type.variadic = false;
  }
  return type;
}

}  // namespace

Refusals::Refusals(const Binding& binding, std::string prefix)
    : binding_(binding), prefix_(std::move(prefix)) {}

std::string Refusals::add(const Symbol& symbol, const std::string& status) {
  const std::string body = emit_failure(binding_, *symbol.function, status);
  const Type type = type_of_refusal(symbol.function->type, body);
  const auto [entry, is_new] = names_.emplace(
      fmt::format("{}\n{}\n{}", symbol.when, declare(type, ""), body), prefix_ + symbol.name);
  const std::string& name = entry->second;
  if (is_new) {
    const std::string function = fmt::format("gpushim_{}_refuse_{}", binding_.name(), name);
    refusals_.push_back({name,
                         fmt::format("\n{}static {} {{\n{}}}\n", extension_mark(type),
                                     declare(type, function), body),
                         symbol.when});
  }
  return name;
}

}  // namespace gpushim::gen
