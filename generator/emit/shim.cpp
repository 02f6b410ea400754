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

}  // namespace

std::string emit_c_shim(const Binding& binding) {
  Lines shims;
  std::set<std::string> defined;
  for (const Symbol& symbol : binding.symbols()) {
    // A label may give a second function the same symbol.
    if (!defined.insert(symbol.exported()).second) continue;
    const Type type = with_parameter_names(symbol.function->type);
    const std::string start =
        fmt::format("{}, {}, \"{}\"", binding.name(), symbol.name, symbol.exported());
    shims.add(type.variadic ? fmt::format("GPUSHIM_DETAIL_VARIADIC_SHIM({})\n", start)
                            : fmt::format("GPUSHIM_DETAIL_SHIM({}, {}, {}, {})\n", start,
                                          parameter_list(type), argument_list(type),
                                          declare(type.target(), "")),
              symbol.when);
  }
  return fmt::format(shim_file, "banner"_a = binding.banner(),
                     "preamble"_a = binding.source_preamble(), "shims"_a = shims.text());
}

}  // namespace gpushim::gen
