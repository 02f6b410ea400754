// The slots, each with the function that it holds until its first call, and the library's state.
#include <fmt/format.h>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

// Outside gpushim::detail, whose names could hide the library's types.
constexpr const char* slots_file = R"(// {banner}
#include <gpushim/detail/binding.hpp>

{preamble}
namespace gpushim_detail {{
namespace {{
{description}
gpushim_library gpushim_{binding}_state = {{&gpushim_{binding}_description, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr}};
{status_function}
}}  // namespace
{slots}
}}  // namespace gpushim_detail

gpushim_library *gpushim_lib_{binding}() {{ return &gpushim_detail::gpushim_{binding}_state; }}
)";

constexpr const char* status_function = R"(
[[maybe_unused]] {status} gpushim_{binding}_failure({status} gpushim_without_library = {no_library}) {{
  return gpushim_path(&gpushim_{binding}_state) != nullptr ? {no_function} : gpushim_without_library;
}}
)";

constexpr const char* one_slot = R"(
{mark}static {first_call};
extern "C" {{ {mark}GPUSHIM_DETAIL_FOR_SHIM {slot_declaration} = gpushim_{binding}_first_{name}; }}
{mark}{first_call} {{
  static const char gpushim_symbol[] = "{symbol}\0" "{note}";
  if (void *gpushim_address = gpushim::detail::{bind}(gpushim_{binding}_state, &{slot}, gpushim_symbol)) {{
    return reinterpret_cast<decltype({slot})>(gpushim_address){arguments};
  }}
{failure}}}
)";

constexpr const char* variadic_slot = R"(
{mark}static {refusal} {{
{failure}}}
extern "C" {{ {mark}GPUSHIM_DETAIL_FOR_SHIM {slot_declaration} = nullptr; }}
extern "C" GPUSHIM_DETAIL_FOR_SHIM decltype({slot}) {finder}() {{
  static const char gpushim_symbol[] = "{symbol}\0" "{note}";
  void *gpushim_address = gpushim::detail::{bind}(gpushim_{binding}_state, &{slot}, gpushim_symbol);
  return gpushim_address != nullptr ? reinterpret_cast<decltype({slot})>(gpushim_address) : gpushim_{binding}_refuse_{name};
}}
)";

// For the runtime's message when the symbol is missing.
std::string note(const Binding& binding, const Declaration& function) {
  const auto& extensions = binding.spec.extensions;
  if (extensions && contains(extensions->files, function.file)) return "+";
  if (function.since == Version{}) return "";
  return (function.since_is_first ? "!" : "~") + function.since.text();
}

std::string slot(const Binding& binding, const Symbol& symbol) {
  const FailureSpec& failure = binding.spec.failure;
  const Type type = with_parameter_names(symbol.function->type);
  const auto special = failure.no_library_by_function.find(symbol.name);
  const std::string name = binding.name();
  const std::string statements = emit_failure(
      binding, *symbol.function,
      fmt::format("gpushim_{}_failure({})", name,
                  special != failure.no_library_by_function.end() ? special->second : ""));
  const auto signature = [&](const Type& form, const char* role) {
    return declare(form, fmt::format("gpushim_{}_{}_{}", name, role, symbol.name));
  };
  return fmt::format(
      fmt::runtime(type.variadic ? variadic_slot : one_slot), "binding"_a = name,
      "name"_a = symbol.name, "symbol"_a = symbol.exported(),
      "note"_a = note(binding, *symbol.function), "mark"_a = extension_mark(type),
      "first_call"_a = signature(type, "first"),
      "refusal"_a =
          type.variadic ? signature(naming_only_what_is_used(type, statements), "refuse") : "",
      "slot_declaration"_a = declare(pointer_to(symbol.function->type), binding.slot(symbol.name)),
      "slot"_a = binding.slot(symbol.name), "finder"_a = binding.finder(symbol.name),
      "arguments"_a = argument_list(type),
      "bind"_a = contains(failure.error_strings, symbol.name) ? "bind_quietly" : "bind",
      "failure"_a = statements);
}

}  // namespace

std::string emit_slots(const Binding& binding) {
  Lines slots;
  for (const Symbol& symbol : binding.symbols()) slots.add(slot(binding, symbol), symbol.when);
  const FailureSpec& failure = binding.spec.failure;
  const std::string status =
      fmt::format(status_function, "binding"_a = binding.name(), "status"_a = failure.status,
                  "no_library"_a = failure.no_library, "no_function"_a = failure.no_function);
  return fmt::format(
      slots_file, "banner"_a = binding.banner(), "preamble"_a = binding.source_preamble(),
      "binding"_a = binding.name(), "description"_a = emit_description(binding),
      "status_function"_a = failure.status.empty() ? "" : status, "slots"_a = slots.text());
}

}  // namespace gpushim::gen
