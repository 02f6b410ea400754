// The C++ wrappers: one inline function for each symbol, which calls through its slot.
#include <fmt/format.h>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* cxx_header_file = R"(// {banner}
#ifndef {guard}
#define {guard}

#include <gpushim/detail/enum_names.hpp>
#include <gpushim/detail/slot.hpp>
#include <gpushim/error.hpp>
{extension_include}
#include "{binding}{suffix}.h"
{base}
#ifdef {declared}

// With the aliases set aside, each wrapper has one body in every view.
{hide_aliases}
GPUSHIM_DETAIL_BEGIN_WRAPPERS

namespace gpushim_detail {{
extern "C" {{
{slots}}}
}}  // namespace gpushim_detail

namespace gpushim::{binding} {{

{usings}{wrappers}{supplements}
}}  // namespace gpushim::{binding}

{names}{loader}
GPUSHIM_DETAIL_END_WRAPPERS
{extensions}
{restore_aliases}{aliased_supplements}
#endif
#endif
)";

constexpr const char* in_namespace =
    "\nnamespace gpushim::{0} {{\n{1}\n}}  // namespace gpushim::{0}\n";

constexpr const char* library_function =
    "inline gpushim_library* library() noexcept {{ return gpushim_lib_{binding}(); }}\n";

constexpr const char* available_function =
    "inline bool available() noexcept {{ return gpushim_load(gpushim_lib_{binding}()) != 0; }}\n";

constexpr const char* check_function = R"(
#ifdef GPUSHIM_DETAIL_EXCEPTIONS
inline void check({status} status, const char* file = __builtin_FILE(), int line = __builtin_LINE()) {{
  if (status != {success}) {{
    throw gpushim::Error(static_cast<int>(status), {name}, file, line, gpushim::detail::take_reason(gpushim_lib_{binding}(), {is_ours}));
  }}
}}
{overloads}#endif
)";

constexpr const char* check_of_struct =
    "inline void check({type} value, const char* file = __builtin_FILE(), int line = "
    "__builtin_LINE()) {{ check(value.{field}, file, line); }}\n";

constexpr const char* variadic_wrapper = R"(template <typename... GpushimRest>
GPUSHIM_DETAIL_WRAPPER {signature} {{
  const auto gpushim_address = GPUSHIM_DETAIL_READ(gpushim_detail::{slot});
  return (gpushim_address != nullptr ? gpushim_address : gpushim_detail::{finder}()){arguments};
}}
)";

// What the text around the wrappers uses, or the enclosing namespace may have.
const std::set<std::string>& our_words() {
  static const std::set<std::string> words =
      identifiers_in("Error Extension available check detail file library line name status value " +
                     join(shipped_api_names(), " "));
  return words;
}

// An expression for whether `status` is one that a call that cannot be made returns.
std::string is_a_failure_code(const Binding& binding) {
  const FailureSpec& failure = binding.spec.failure;
  std::set<std::string> codes{failure.no_library, failure.no_function};
  for (const auto& [function, code] : failure.no_library_by_function) codes.insert(code);
  for (const Symbol& symbol : binding.symbols()) {
    if (declare(symbol.function->type.target(), "") != failure.status) continue;
    for (const auto& [glob, code] : failure.value_by_function) {
      if (matches_any({glob}, symbol.name)) codes.insert(code == "{}" ? "0" : code);
    }
  }
  Strings tests;
  for (const std::string& code : codes)
    tests.push_back(is_identifier(code) ? "status == " + code
                                        : fmt::format("status == ({})({})", failure.status, code));
  return join(tests, " || ");
}

std::string checks_of_structs(const Binding& binding) {
  std::set<std::string> overloads;
  for (const Symbol& symbol : binding.symbols()) {
    const Type& result = symbol.function->type.target();
    if (!binding.starts_with_status(result)) continue;
    overloads.insert(fmt::format(check_of_struct, "type"_a = declare(result, ""),
                                 "field"_a = binding.resolve(result).fields.front().name));
  }
  return join({overloads.begin(), overloads.end()}, "");
}

// Skips a helper such as check() if the library declares that name itself.
std::string loader_functions(const Binding& binding) {
  const FailureSpec& failure = binding.spec.failure;
  std::string text;
  for (const auto& [name, function] : {std::pair{"library", library_function},
                                       {"available", available_function},
                                       {"check", failure.status.empty() ? "" : check_function}}) {
    if (binding.declares(name)) continue;
    text += fmt::format(fmt::runtime(function), "binding"_a = binding.name(),
                        "status"_a = failure.status, "success"_a = failure.success,
                        "is_ours"_a = is_a_failure_code(binding),
                        "overloads"_a = checks_of_structs(binding),
                        "name"_a = has_status_names(binding) ? "name(status)" : "\"failure\"");
  }
  return fmt::format(in_namespace, binding.name(), "\n" + text);
}

std::string wrapper(const Binding& binding, const Declaration& callable,
                    const std::string& symbol) {
  Type type = with_parameter_names(callable.type);
  if (!type.variadic) {
    return fmt::format(
        "{}GPUSHIM_DETAIL_WRAPPER {} {{ return GPUSHIM_DETAIL_CALLEE({}, {}){}; }}\n",
        extension_mark(type), declare(type, callable.name, {Style::Defaults::cxx, {}}),
        binding.name(), symbol, argument_list(type));
  }
  type.variadic = false;
  type.parameters.emplace_back().type.name = "GpushimRest...";
  type.parameters.back().name = "gpushim_rest";
  const std::string signature = declare(type, callable.name);
  type.parameters.back().name += "...";
  return fmt::format(variadic_wrapper, "signature"_a = signature, "slot"_a = binding.slot(symbol),
                     "finder"_a = binding.finder(symbol), "arguments"_a = argument_list(type));
}

// In some views, a function's name may be that of an inline function which calls another revision.
// The wrapper then does the same, in an unnamed namespace so that each source file keeps its own.
void add_function_wrapper(const Binding& binding, const Declaration& function,
                          const std::string& when, Lines& wrappers) {
  const auto& all = binding.api.declarations;
  const auto forwarder = std::ranges::find_if(all, [&](const Declaration& other) {
    return other.kind == Declaration::Kind::forwarder && other.name == function.name &&
           binding.api.without_minor(other.text) == other.text;
  });
  std::string text = wrapper(binding, function, function.name);
  if (forwarder != all.end() && !forwarder->when.empty()) {
    text = fmt::format("#if {}\nnamespace {{\n{}}}\n#else\n{}#endif\n", forwarder->when,
                       wrapper(binding, *forwarder, forwarder->text), text);
  }
  wrappers.add(text, when);
}

// Inside our namespace, these would otherwise mean something of ours.
std::string using_declarations(const Binding& binding, const Header& header) {
  std::set<std::string> names;
  for (const Declaration* declaration : binding.declarations_of(header)) {
    const std::string& name = declaration->name;
    const bool is_named =
        declaration->kind == Declaration::Kind::type_name || !declaration->type.name.empty();
    if (declaration->is_type() && is_named && binding.find_function(name) == nullptr &&
        (name == binding.name() || name == binding.api.name || our_words().contains(name)))
      names.insert(name);
  }
  std::string text;
  for (const std::string& name : names) text += "using ::" + name + ";\n";
  return text;
}

// Whether the C header has the supplement after the aliases, which then apply to its names.
bool follows_aliases(const Binding& binding, const Supplement& supplement) {
  return !supplement.ends.empty() &&
         std::ranges::none_of(binding.api.declarations, [&](const Declaration& macro) {
           return macro.file == supplement.ends && binding.is_alias(macro);
         });
}

std::string supplements(const Binding& binding, const Header& header, bool with_aliases) {
  std::string text;
  for (const Supplement& supplement : binding.spec.supplements) {
    if (!supplement.wrappers || !header.suffix.empty() ||
        follows_aliases(binding, supplement) != with_aliases)
      continue;
    text +=
        fmt::format("\n#define GPUSHIM_DETAIL_SCOPE ::gpushim::{}\n{}#undef GPUSHIM_DETAIL_SCOPE\n",
                    binding.name(), supplement.text);
  }
  return text;
}

}  // namespace

std::string emit_cxx_header(const Binding& binding, const Header& header) {
  Lines slots;
  Lines wrappers;
  std::set<std::string> written;
  std::set<std::string> aliases;
  for (const Declaration* declaration : binding.declarations_of(header)) {
    const bool is_in_our_way =
        declaration->kind == Declaration::Kind::macro &&
        (our_words().contains(declaration->name) || declaration->name == binding.name());
    if (binding.is_alias(*declaration) || is_in_our_way || binding.is_hidden_by_alias(*declaration))
      aliases.insert(declaration->name);
    if (!declaration->is_callable() || !written.insert(declaration->name).second) continue;
    const std::string when = binding.when_declared(declaration->name);
    if (const Declaration* function = binding.find_function(declaration->name)) {
      slots.add(emit_slot_declaration(binding, *function), when);
      add_function_wrapper(binding, *function, when, wrappers);
    } else {
      wrappers.add(wrapper(binding, *declaration, declaration->text), when);
    }
  }
  std::string hide;
  std::string restore;
  for (const std::string& alias : aliases) {
    hide += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", alias);
    restore += fmt::format("#pragma pop_macro(\"{}\")\n", alias);
  }
  const std::string aliased = supplements(binding, header, true);
  const bool first = header.suffix.empty();
  const bool has_extensions = first && binding.spec.extensions;
  return fmt::format(
      cxx_header_file, "banner"_a = binding.banner(), "binding"_a = binding.name(),
      "suffix"_a = header.suffix, "declared"_a = binding.declared_macro(),
      "guard"_a = upper("gpushim_" + binding.name() + header.suffix + "_hpp"),
      "base"_a = first ? "" : "#include \"" + binding.name() + ".hpp\"\n",
      "extension_include"_a = has_extensions ? "#include <gpushim/extension.hpp>\n" : "",
      "hide_aliases"_a = hide, "restore_aliases"_a = restore, "slots"_a = slots.text(),
      "wrappers"_a = wrappers.text(), "supplements"_a = supplements(binding, header, false),
      "aliased_supplements"_a =
          aliased.empty() ? "" : fmt::format(in_namespace, binding.name(), aliased),
      "names"_a = emit_name_functions(binding, header),
      "usings"_a = using_declarations(binding, header),
      "loader"_a = first ? loader_functions(binding) : "",
      "extensions"_a = has_extensions ? emit_extension_class(binding) : "");
}

}  // namespace gpushim::gen
