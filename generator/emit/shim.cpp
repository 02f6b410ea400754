// The C shim: each function under the vendor's own symbol.
#include <fmt/format.h>

#include "emit/emit.hpp"
#include "model/c_syntax.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* whole_file = R"(// {banner}
#include <gpushim/detail/shim.hpp>

#ifndef GPUSHIM_DETAIL_ASSEMBLY_SHIM
{preamble}#endif

{shims})";

}  // namespace

std::string emit_c_shim(const Binding& binding) {
  Lines shims;
  for (const Symbol& symbol : binding.symbols()) {
    const Type type = with_parameter_names(symbol.function->type);
    shims.add(fmt::format("GPUSHIM_DETAIL_SHIM({}, {}, {}, {}, {})\n", binding.name(), symbol.name,
                          parameter_list(type), argument_list(type), declare(type.target(), "")),
              symbol.when);
  }
  return fmt::format(whole_file, "banner"_a = binding.banner(),
                     "preamble"_a = binding.source_preamble(), "shims"_a = shims.text());
}

}  // namespace gpushim::gen
