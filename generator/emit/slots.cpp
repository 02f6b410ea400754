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
#include <gpushim/detail/{runtime_header}>

namespace gpushim_detail {{
{description}
static gpushim_library gpushim_{binding}_state = {{&gpushim_{binding}_description}};

}}  // namespace gpushim_detail

{preamble}
gpushim_library *gpushim_lib_{binding}() {{ return &gpushim_detail::gpushim_{binding}_state; }}
{mark}{status_names}
namespace gpushim_detail {{
{version_query}{platforms}{status_function}{refusals}
{declarations}{slots}
}}  // namespace gpushim_detail
)";

constexpr const char* status_function = R"(
[[maybe_unused]] static {status} gpushim_{binding}_failure({status} gpushim_without_library = {no_library}) {{
  return gpushim_path(&gpushim_{binding}_state) != nullptr ? {no_function} : gpushim_without_library;
}}
)";

constexpr const char* platforms_text = R"(
namespace gpushim_{binding}_platforms {{
{text}}}  // namespace gpushim_{binding}_platforms
)";

// The version that the platform of the function's first argument must have. None if every platform
// has the function, or if nothing says.
std::optional<Version> platform_version(const Binding& binding, const Declaration& function) {
  const auto& platforms = binding.spec.platforms;
  const Type& type = function.type;
  if (!platforms || type.variadic || type.parameters.empty()) return std::nullopt;
  const Type& first = binding.resolve(type.parameters.front().type);
  if (first.kind != Type::Kind::pointer ||
      binding.resolve(first.target()).kind != Type::Kind::struct_)
    return std::nullopt;
  if (platforms->since.contains(function.name))
    return version_in(platforms->since.at(function.name));
  const auto is_earlier = [&](const View& view) {
    return view.version && *view.version < function.since;
  };
  const auto& extensions = binding.spec.extensions;
  if (!function.since_is_first || std::ranges::none_of(binding.spec.views, is_earlier) ||
      (extensions && contains(extensions->files, function.file)))
    return std::nullopt;
  return function.since;
}

const char* slot_macro(const Binding& binding, const Declaration& function) {
  if (function.type.variadic) return "GPUSHIM_DETAIL_VARIADIC_SLOT";
  return platform_version(binding, function) ? "GPUSHIM_DETAIL_GUARDED_SLOT"
                                             : "GPUSHIM_DETAIL_SLOT";
}

// An expression for the function's SymbolFacts.
std::string symbol_facts(const Binding& binding, const Declaration& function) {
  if (const auto version = platform_version(binding, function))
    return fmt::format("first_in({}, {})", version->major, version->minor);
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
    slots.add(fmt::format("{}({}, {}, {}, {})\n", slot_macro(binding, *symbol.function), name,
                          symbol.name, symbol_facts(binding, *symbol.function),
                          refusals.add(symbol, failure_status(binding, symbol))),
              symbol.when);
  }
  const auto& platforms = binding.spec.platforms;
  Lines definitions;
  for (const auto& refusal : refusals.all()) {
    definitions.add(
        fmt::format("{}GPUSHIM_DETAIL_REFUSAL({}, {})\n", refusal.definition, name, refusal.name),
        refusal.when);
  }
  return fmt::format(
      slots_file, "banner"_a = binding.banner(), "binding"_a = name,
      "runtime_header"_a = platforms ? "platform_guard.hpp" : "first_call.hpp",
      "platforms"_a =
          platforms ? fmt::format(platforms_text, "binding"_a = name, "text"_a = platforms->text)
                    : "",
      "description"_a = emit_description(binding), "preamble"_a = binding.source_preamble(),
      "mark"_a = binding.differing().empty() ? "" : emit_mark(binding),
      "status_names"_a = emit_status_name_table(binding),
      "version_query"_a = emit_version_query(binding),
      "status_function"_a = emit_status_function(binding), "refusals"_a = definitions.text(),
      "declarations"_a = emit_conditional_slots(binding), "slots"_a = slots.text());
}

}  // namespace gpushim::gen
