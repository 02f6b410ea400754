// slots.cpp: the library's state, the refusals, and a slot for each function.
#include <fmt/format.h>
#include <climits>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"
#include "emit/refusals.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

// The description comes before the library's macros. The rest is outside gpushim::detail, whose
// names could hide the library's types.
constexpr const char* slots_file = R"(// {banner}
#include <gpushim/detail/first_call.hpp>

namespace gpushim_detail {{
{description}
static gpushim_library gpushim_{binding}_state = {{&gpushim_{binding}_description}};

}}  // namespace gpushim_detail

{preamble}
gpushim_library *gpushim_lib_{binding}() {{ return &gpushim_detail::gpushim_{binding}_state; }}
{status_names}
namespace gpushim_detail {{
{version_query}{status_function}{refusals}
{declarations}{slots}
}}  // namespace gpushim_detail
)";

constexpr const char* status_function = R"(
[[maybe_unused]] static {status} gpushim_{binding}_failure({status} gpushim_without_library = {no_library}) {{
  return gpushim_path(&gpushim_{binding}_state) != nullptr ? {no_function} : gpushim_without_library;
}}
)";

// An expression for the function's SymbolFacts.
std::string symbol_facts(const Binding& binding, const Declaration& function) {
  const auto& extensions = binding.spec.extensions;
  std::string facts = "undated()";
  if (extensions && contains(extensions->files, function.file)) {
    facts = "extension()";
  } else if (function.since != Version{} &&
             std::max(function.since.major, function.since.minor) <= USHRT_MAX) {
    facts = fmt::format("{}({}, {})", function.since_is_first ? "first_in" : "known_in",
                        function.since.major, function.since.minor);
  }
  const bool is_error_string = contains(binding.spec.failure.error_strings, function.name);
  return is_error_string ? facts + ".error_string()" : facts;
}

// An expression for the code that the function returns when it cannot be called.
std::string failure_status(const Binding& binding, const Symbol& symbol) {
  const auto& codes = binding.spec.failure.no_library_by_function;
  const auto code = codes.find(symbol.name);
  return fmt::format("gpushim_{}_failure({})", binding.name(),
                     code != codes.end() ? code->second : "");
}

std::string emit_status_function(const Binding& binding) {
  const FailureSpec& failure = binding.spec.failure;
  if (failure.status.empty()) return "";
  return fmt::format(status_function, "binding"_a = binding.name(), "status"_a = failure.status,
                     "no_library"_a = failure.no_library, "no_function"_a = failure.no_function);
}

}  // namespace

std::string emit_slot_declaration(const Binding& binding, const Declaration& function) {
  Type type = function.type;
  for (Parameter& parameter : type.parameters) parameter.name.clear();
  const std::string slot = binding.slot(function.name);
  return fmt::format("{}extern {};\n{}", extension_mark(type), declare(pointer_to(type), slot),
                     type.variadic
                         ? fmt::format("decltype({}) {}();\n", slot, binding.finder(function.name))
                         : "");
}

std::string emit_conditional_slots(const Binding& binding) {
  Lines lines;
  for (const Symbol& symbol : binding.symbols()) {
    if (symbol.has_slot() && binding.when_declared(symbol.name) != symbol.when)
      lines.add(emit_slot_declaration(binding, *symbol.function), symbol.when);
  }
  if (lines.text().empty()) return "";
  return fmt::format(
      "// The header declares these only in some views.\n"
      "GPUSHIM_DETAIL_BEGIN_HIDDEN\nextern \"C\" {{\n{}}}\nGPUSHIM_DETAIL_END_HIDDEN\n\n",
      lines.text());
}

std::string emit_slots(const Binding& binding) {
  const std::string name = binding.name();
  Refusals refusals(binding, "like_");
  Lines slots;
  for (const Symbol& symbol : binding.symbols()) {
    if (!symbol.has_slot()) continue;
    slots.add(fmt::format("GPUSHIM_DETAIL_{}SLOT({}, {}, {}, {})\n",
                          symbol.function->type.variadic ? "VARIADIC_" : "", name, symbol.name,
                          symbol_facts(binding, *symbol.function),
                          refusals.add(symbol, failure_status(binding, symbol))),
              symbol.when);
  }
  Lines definitions;
  for (const auto& refusal : refusals.all()) {
    definitions.add(
        fmt::format("{}GPUSHIM_DETAIL_REFUSAL({}, {})\n", refusal.definition, name, refusal.name),
        refusal.when);
  }
  return fmt::format(
      slots_file, "banner"_a = binding.banner(), "binding"_a = name,
      "description"_a = emit_description(binding), "preamble"_a = binding.source_preamble(),
      "status_names"_a = emit_status_name_table(binding),
      "version_query"_a = emit_version_query(binding),
      "status_function"_a = emit_status_function(binding), "refusals"_a = definitions.text(),
      "declarations"_a = emit_conditional_slots(binding), "slots"_a = slots.text());
}

}  // namespace gpushim::gen
