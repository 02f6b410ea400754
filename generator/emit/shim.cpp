// The C shim: each function under the vendor's own symbol.
#include <fmt/format.h>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* shim_file = R"(// {banner}
#include <gpushim/detail/shim.hpp>

#ifndef GPUSHIM_DETAIL_ASSEMBLY_SHIM
{preamble}#endif

{shims})";

std::string shim(const Binding& binding, const Symbol& symbol) {
  const Type type = with_parameter_names(symbol.function->type);
  const std::string signature = fmt::format("{}, {}, {}", parameter_list(type), argument_list(type),
                                            declare(type.target(), ""));
  if (type.variadic) {
    return fmt::format("GPUSHIM_DETAIL_VARIADIC_SHIM({}, {}, \"{}\")\n", binding.name(),
                       symbol.function->name, symbol.exported());
  }
  if (!symbol.has_slot()) {
    return fmt::format("GPUSHIM_DETAIL_SHIM_ALIAS({}, {}, {}, {})\n", binding.name(), symbol.name,
                       symbol.function->name, signature);
  }
  return fmt::format("GPUSHIM_DETAIL_SHIM({}, {}, \"{}\", {})\n", binding.name(), symbol.name,
                     symbol.exported(), signature);
}

}  // namespace

std::string emit_c_shim(const Binding& binding) {
  Lines shims;
  std::set<std::string> defined;
  for (const Symbol& symbol : binding.symbols()) {
    // A label may give a second function the same symbol.
    if (!defined.insert(symbol.exported()).second) continue;
    shims.add(shim(binding, symbol), symbol.when);
  }
  return fmt::format(shim_file, "banner"_a = binding.banner(),
                     "preamble"_a = binding.source_preamble(), "shims"_a = shims.text());
}

}  // namespace gpushim::gen
