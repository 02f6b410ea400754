// The slots, each with the function that it holds until its first call, and the library's state.
#include <fmt/format.h>

#include "base/error.hpp"
#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* whole_file = R"(// {banner}
{preamble}#include <gpushim/detail/binding.hpp>

namespace gpushim::detail {{
namespace {{

constexpr Description gpushim_description = {{
    /* api */ "{api}",
    /* advice */ "{advice}",
    /* variables */ {variables},
    /* names */ {names},
    /* root_folders */ {root_folders},
    /* basic_symbols */ {basic_symbols},
    /* substitutes */ {substitutes},
    /* minor_stem */ "{minor_stem}",
}};

gpushim_library gpushim_state = {{&gpushim_description, nullptr, nullptr, nullptr, nullptr, nullptr}};

[[maybe_unused]] {status} gpushim_failure({status} without_library = {no_library}) {{
  return gpushim_path(&gpushim_state) != nullptr ? {no_function} : without_library;
}}

}}  // namespace
{slots}
}}  // namespace gpushim::detail

gpushim_library *gpushim_lib_{binding}() {{ return &gpushim::detail::gpushim_state; }}
)";

constexpr const char* one_slot = R"(
static {first_call};
extern "C" {{ GPUSHIM_DETAIL_HIDDEN {slot_declaration} = gpushim_{binding}_first_{symbol}; }}
{first_call} {{
  static const char gpushim_symbol[] = "{symbol}";
  if (void *gpushim_address = gpushim::detail::{bind}(gpushim_state, &{slot}, gpushim_symbol)) {{
    return reinterpret_cast<decltype({slot})>(gpushim_address){arguments};
  }}
{failure}}}
)";

std::string list(const Binding& binding, const Strings& entries) {
  std::string text;
  for (const std::string& entry : entries) {
    text += "\n        \"" + escape(binding.with_version(entry)) + "\\0\"";
  }
  return text.empty() ? "\"\"" : text;
}

Strings substitutes(const Binding& binding) {
  auto pairs = binding.spec.library.substitutes;
  for (const Declaration& declaration : binding.api.declarations) {
    if (declaration.kind == Declaration::Kind::forwarder)
      pairs[declaration.name] = declaration.text;
  }
  Strings flat;
  for (const auto& [symbol, substitute] : pairs) flat.insert(flat.end(), {symbol, substitute});
  return flat;
}

std::string slot(const Binding& binding, const Symbol& symbol) {
  const FailureSpec& failure = binding.spec.failure;
  const Type type = with_parameter_names(symbol.function->type);
  const auto special = failure.no_library_by_function.find(symbol.name);
  const std::string status =
      fmt::format("gpushim_failure({})",
                  special != failure.no_library_by_function.end() ? special->second : "");
  return fmt::format(
      one_slot, "binding"_a = binding.name(), "symbol"_a = symbol.name,
      "first_call"_a =
          declare(type, fmt::format("gpushim_{}_first_{}", binding.name(), symbol.name)),
      "slot_declaration"_a = declare(pointer_to(type), binding.slot(symbol.name)),
      "slot"_a = binding.slot(symbol.name), "arguments"_a = argument_list(type),
      "bind"_a = contains(failure.error_strings, symbol.name) ? "bind_quietly" : "bind",
      "failure"_a = emit_failure(binding, *symbol.function, status));
}

void check_named_functions(const Binding& binding) {
  const FailureSpec& failure = binding.spec.failure;
  Strings special;
  for (const auto& entry : failure.no_library_by_function) special.push_back(entry.first);
  for (const Strings& names :
       {failure.zeroed, failure.error_strings, special, binding.spec.library.basic_symbols}) {
    for (const std::string& name : names) {
      if (binding.find_function(name) == nullptr) {
        throw Error("the spec names the function {}, which the headers do not declare", name);
      }
    }
  }
}

// Otherwise a misspelt code would only show when the binding is compiled.
void check_named_codes(const Binding& binding) {
  std::set<std::string> known;
  for (const Declaration& declaration : binding.api.declarations) {
    known.insert(declaration.name);
    for (const Enumerator& entry : declaration.type.enumerators) known.insert(entry.name);
  }
  const FailureSpec& failure = binding.spec.failure;
  for (const std::string& code : {failure.success, failure.no_library, failure.no_function}) {
    if (is_identifier(code) && !known.contains(code)) {
      throw Error("the spec names the code {}, which the headers do not declare", code);
    }
  }
}

}  // namespace

std::string emit_slots(const Binding& binding) {
  check_named_functions(binding);
  check_named_codes(binding);
  Lines slots;
  for (const Symbol& symbol : binding.symbols()) slots.add(slot(binding, symbol), symbol.when);
  const Spec& spec = binding.spec;
  const std::string variable = "GPUSHIM_" + upper(spec.api) + "_PATH";
  const std::string advice = fmt::format(
      "{}, or set {} to the file or its folder.",
      spec.library.advice.empty() ? "Install " + spec.title : spec.library.advice, variable);
  return fmt::format(
      whole_file, "banner"_a = binding.banner(), "preamble"_a = binding.source_preamble(),
      "binding"_a = binding.name(), "api"_a = spec.api,
      "advice"_a = escape(binding.with_version(advice)),
      "variables"_a = list(binding, {"GPUSHIM_" + upper(binding.name()) + "_PATH", variable}),
      "names"_a = list(binding, spec.library.names),
      "root_folders"_a = list(binding, spec.library.root_folders),
      "basic_symbols"_a = list(binding, spec.library.basic_symbols),
      "substitutes"_a = list(binding, substitutes(binding)),
      "minor_stem"_a = spec.library.last_minor ? binding.with_version("_{major}_") : "",
      "status"_a = spec.failure.status, "no_library"_a = spec.failure.no_library,
      "no_function"_a = spec.failure.no_function, "slots"_a = slots.text());
}

}  // namespace gpushim::gen
