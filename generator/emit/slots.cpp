// The slots, each with the function that it holds until its first call, and the library's state.
#include <fmt/format.h>

#include "base/error.hpp"
#include "emit/emit.hpp"
#include "model/c_syntax.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* whole_file = R"(// {banner}
{preamble}#include <gpushim/detail/binding.hpp>

namespace gpushim::detail {{
namespace {{
{description}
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
  static const char gpushim_symbol[] = "{symbol}\0" "{note}";
  if (void *gpushim_address = gpushim::detail::{bind}(gpushim_state, &{slot}, gpushim_symbol)) {{
    return reinterpret_cast<decltype({slot})>(gpushim_address){arguments};
  }}
{failure}}}
)";

// For the runtime's message when the symbol is missing.
std::string note(const Binding& binding, const Declaration& function) {
  const auto& extensions = binding.spec.extensions;
  if (extensions && contains(extensions->files, function.file)) return "+";
  return (function.since_is_first ? "!" : "~") + function.since.text();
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
      "note"_a = note(binding, *symbol.function),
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
      const auto is_named = [&](const Symbol& symbol) {
        return symbol.name == binding.with_version(name);
      };
      // A glob may match nothing, for a function that only some SDKs have.
      if (name.find('*') == std::string::npos &&
          std::ranges::none_of(binding.symbols(), is_named)) {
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
  return fmt::format(whole_file, "banner"_a = binding.banner(),
                     "preamble"_a = binding.source_preamble(), "binding"_a = binding.name(),
                     "description"_a = emit_description(binding), "status"_a = spec.failure.status,
                     "no_library"_a = spec.failure.no_library,
                     "no_function"_a = spec.failure.no_function, "slots"_a = slots.text());
}

}  // namespace gpushim::gen
