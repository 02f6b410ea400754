// The C++ wrappers: one inline function for each symbol, which calls through its slot.
#include <fmt/format.h>

#include "emit/emit.hpp"
#include "model/c_syntax.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* whole_file = R"(// {banner}
#ifndef {guard}
#define {guard}

#include "{binding}{suffix}.h"
{base}
#ifdef {declared}

#include <gpushim/detail/names.hpp>
#include <gpushim/detail/slot.hpp>
#include <gpushim/error.hpp>
{extension_include}
// With the aliases set aside, each wrapper has one body in every view.
{hide_aliases}
GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail {{
extern "C" {{
{slots}}}
}}  // namespace gpushim::detail

namespace gpushim::{binding} {{

{wrappers}{supplements}
}}  // namespace gpushim::{binding}

{names}{loader}
GPUSHIM_DETAIL_END_HIDDEN
{extensions}
{restore_aliases}
#endif
#endif
)";

constexpr const char* loader_functions = R"(
namespace gpushim::{binding} {{

inline gpushim_library* library() noexcept {{ return gpushim_lib_{binding}(); }}
inline bool available() noexcept {{ return gpushim_load(library()) != 0; }}

#ifdef GPUSHIM_DETAIL_EXCEPTIONS
inline void check({status} status, const char* file = __builtin_FILE(), int line = __builtin_LINE()) {{
  if (status != {success}) {{
    throw Error(static_cast<int>(status), name(status), file, line, detail::take_reason(library()));
  }}
}}
#endif

}}  // namespace gpushim::{binding}
)";

std::string wrapper(const Binding& binding, const Declaration& callable,
                    const std::string& symbol) {
  const Type type = with_parameter_names(callable.type);
  return fmt::format("inline {} {{ return GPUSHIM_DETAIL_READ(detail::{}){}; }}\n",
                     declare(type, callable.name, {Style::Defaults::cxx, {}}), binding.slot(symbol),
                     argument_list(type));
}

std::string supplements(const Binding& binding, const Header& header) {
  std::string text;
  for (const Supplement& supplement : binding.spec.supplements) {
    if (!supplement.wrappers || !header.suffix.empty()) continue;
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
    if (binding.is_alias(*declaration)) aliases.insert(declaration->name);
    if (!declaration->is_callable() || !written.insert(declaration->name).second) continue;
    const std::string when = binding.when_declared(declaration->name);
    if (const Declaration* function = binding.find_function(declaration->name)) {
      slots.add(
          "extern " + declare(pointer_to(function->type), binding.slot(function->name)) + ";\n",
          when);
      wrappers.add(wrapper(binding, *function, function->name), when);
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
  const bool first = header.suffix.empty();
  const bool has_extensions = first && binding.spec.extensions;
  const FailureSpec& failure = binding.spec.failure;
  return fmt::format(
      whole_file, "banner"_a = binding.banner(), "binding"_a = binding.name(),
      "suffix"_a = header.suffix, "declared"_a = binding.declared_macro(),
      "guard"_a = upper("gpushim_" + binding.name() + header.suffix + "_hpp"),
      "base"_a = first ? "" : "#include \"" + binding.name() + ".hpp\"\n",
      "extension_include"_a = has_extensions ? "#include <gpushim/extension.hpp>\n" : "",
      "hide_aliases"_a = hide, "restore_aliases"_a = restore, "slots"_a = slots.text(),
      "wrappers"_a = wrappers.text(), "supplements"_a = supplements(binding, header),
      "names"_a = emit_name_functions(binding, header),
      "loader"_a = first ? fmt::format(loader_functions, "binding"_a = binding.name(),
                                       "status"_a = failure.status, "success"_a = failure.success)
                         : "",
      "extensions"_a = has_extensions ? emit_extension_class(binding) : "");
}

}  // namespace gpushim::gen
