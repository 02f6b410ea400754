// Functions that each platform gives out by itself, as a typed table.
#include <fmt/format.h>

#include "base/error.hpp"
#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"
#include "emit/refusals.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* c_table = R"(
/* One platform's extension functions. Those that it lacks are NULL. */
typedef struct gpushim_{binding}_extensions {{
{members}}} gpushim_{binding}_extensions;

GPUSHIM_DETAIL_PUBLIC void gpushim_{binding}_load_extensions({platform}, gpushim_{binding}_extensions *table);
)";

constexpr const char* cxx_table = R"(
namespace gpushim::{binding} {{

// One platform's extension functions.
struct Extensions {{
  GPUSHIM_DETAIL_PUBLIC explicit Extensions({platform}) noexcept;

{members}}};

}}  // namespace gpushim::{binding}
)";

constexpr const char* source_file = R"(// {banner}
#include <gpushim/detail/extension_table.hpp>

{preamble}{refusals}
{open_namespace}void gpushim_{binding}_load_extensions({platform}, gpushim_{binding}_extensions *table) {{
  [[maybe_unused]] const auto gpushim_look_up = gpushim::{binding}::{resolver};
  *table = {{}};
{lookups}}}
{close_namespace}
gpushim::{binding}::Extensions::Extensions({platform}) noexcept {{
  gpushim_{binding}_extensions table;
  gpushim_{binding}_load_extensions(platform, &table);
{copies}}}
)";

const ExtensionSpec& extensions(const Binding& binding) {
  if (!binding.spec.extensions) throw Error("the spec has no [extensions]");
  return *binding.spec.extensions;
}

std::vector<Symbol> members(const Binding& binding) {
  std::vector<Symbol> found = binding.symbols();
  std::erase_if(found, [&](const Symbol& symbol) {
    return !contains(extensions(binding).files, symbol.function->file);
  });
  return found;
}

std::string platform_parameter(const Binding& binding) {
  const Declaration* resolver = binding.find_function(extensions(binding).resolver);
  if (resolver == nullptr || resolver->type.parameters.size() != 2) {
    throw Error("{} is not a function of a platform and a name", extensions(binding).resolver);
  }
  return declare(resolver->type.parameters.front().type, "platform");
}

// A member needs only its types, not the vendor's prototype. Where a view lacks them, a filler
// keeps the table's layout.
std::string member_or_filler(const Binding& binding, const Symbol& symbol,
                             const std::string& member, const std::string& filler) {
  std::set<std::string> conditions{symbol.when};
  walk(symbol.function->type,
       [&](const Type& type) { conditions.insert(binding.when_declared(type.name)); });
  conditions.erase("");
  if (conditions.empty()) return "  " + member + ";\n";
  return fmt::format("#if ({})\n  {};\n#else\n  {};\n#endif\n", fmt::join(conditions, ") && ("),
                     member, filler);
}

}  // namespace

std::string emit_extension_struct(const Binding& binding) {
  std::string text;
  for (const Symbol& symbol : members(binding)) {
    text +=
        member_or_filler(binding, symbol, declare(pointer_to(symbol.function->type), symbol.name),
                         "void (*gpushim_detail_" + symbol.name + ")(void)");
  }
  return fmt::format(c_table, "binding"_a = binding.name(), "members"_a = text,
                     "platform"_a = platform_parameter(binding));
}

std::string emit_extension_class(const Binding& binding) {
  std::string text;
  for (const Symbol& symbol : members(binding)) {
    text += member_or_filler(
        binding, symbol,
        fmt::format("Extension<{}> {}", declare(symbol.function->type, ""), symbol.name),
        "Extension<void()> gpushim_detail_" + symbol.name);
  }
  return fmt::format(cxx_table, "binding"_a = binding.name(), "members"_a = text,
                     "platform"_a = platform_parameter(binding));
}

std::string emit_extension_source(const Binding& binding) {
  Refusals refusals(binding, "extension_like_");
  Lines lookups;
  Lines copies;
  for (const Symbol& symbol : members(binding)) {
    lookups.add(fmt::format("  GPUSHIM_DETAIL_LOOK_UP({});\n", symbol.name), symbol.when);
    copies.add(fmt::format("  GPUSHIM_DETAIL_TAKE({}, {}, {});\n", binding.name(), symbol.name,
                           refusals.add(symbol, binding.spec.failure.no_function)),
               symbol.when);
  }
  Lines definitions;
  for (const auto& refusal : refusals.all()) definitions.add(refusal.definition, refusal.when);
  return fmt::format(
      source_file, "banner"_a = binding.banner(), "binding"_a = binding.name(),
      "preamble"_a = binding.source_preamble(), "refusals"_a = definitions.text(),
      "platform"_a = platform_parameter(binding), "resolver"_a = extensions(binding).resolver,
      "lookups"_a = lookups.text(),
      "open_namespace"_a = binding.spec.inline_namespace
                               ? "inline namespace gpushim_detail_" + binding.name() + " {\n"
                               : "",
      "close_namespace"_a = binding.spec.inline_namespace ? "}\n" : "", "copies"_a = copies.text());
}

}  // namespace gpushim::gen
