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

constexpr const char* major_file = R"(// {banner}
// Each major's shim has the same symbols, so the linker would take the first shim for them all.
// The mark makes it take this file too, and the second symbol then stops the link.
#include <gpushim/detail/compiler.h>

{mark}extern "C" GPUSHIM_DETAIL_HIDDEN const char gpushim_can_link_only_one_major_of_{api} = 0;
)";

// A bundle has it twice in one file.
constexpr const char* mark_text = R"(#ifndef GPUSHIM_DETAIL_{BINDING}_MARK
#define GPUSHIM_DETAIL_{BINDING}_MARK
extern "C" GPUSHIM_DETAIL_WEAK const char gpushim_lib_{binding}_mark = 0;
#endif
)";

bool is_extension(const Spec& spec, const Symbol& symbol) {
  return spec.extensions && (contains(spec.extensions->files, symbol.function->file) ||
                             matches_any(spec.extensions->exported, symbol.name));
}

// Programs give such names to pointers of their own, which may be in a shared library. So these
// have an object file to themselves, which the linker takes only for a program that calls one.
bool is_unexported_extension(const Spec& spec, const Symbol& symbol) {
  return spec.extensions && is_extension(spec, symbol) && !spec.extensions->exported.empty() &&
         !matches_any(spec.extensions->exported, symbol.name);
}

std::string shim(const Binding& binding, const Symbol& symbol) {
  const Type type = with_parameter_names(symbol.function->type);
  const std::string signature = fmt::format("{}, {}, {}", parameter_list(type), argument_list(type),
                                            declare(type.target(), ""));
  if (type.variadic) {
    return fmt::format("GPUSHIM_DETAIL_VARIADIC_SHIM({}, {}, \"{}\")\n", binding.name(),
                       symbol.function->name, symbol.exported());
  }
  if (!symbol.has_slot()) {
    return fmt::format("GPUSHIM_DETAIL_SHIM_ALIAS({}, {}, {}, {})\n", binding.name(), symbol.name,
                       symbol.function->name, signature);
  }
  return fmt::format("GPUSHIM_DETAIL_{}({}, {}, \"{}\", {})\n",
                     is_extension(binding.spec, symbol) ? "WEAK_SHIM" : "SHIM", binding.name(),
                     symbol.name, symbol.exported(), signature);
}

}  // namespace

std::string emit_mark(const Binding& binding) {
  return fmt::format(mark_text, "binding"_a = binding.name(), "BINDING"_a = upper(binding.name()));
}

Files emit_c_shim(const Binding& binding) {
  std::map<std::string, Lines> shims{{"shim.cpp", {}}};
  std::set<std::string> defined;
  for (const Symbol& symbol : binding.symbols()) {
    // A label may give a second function the same symbol.
    if (!defined.insert(symbol.exported()).second) continue;
    shims[is_unexported_extension(binding.spec, symbol) ? "extension_shim.cpp" : "shim.cpp"].add(
        shim(binding, symbol), symbol.when);
  }
  Files files;
  for (const auto& [name, lines] : shims) {
    files[name] = fmt::format(shim_file, "banner"_a = binding.banner(),
                              "preamble"_a = binding.source_preamble(), "shims"_a = lines.text());
  }
  if (binding.spec.library.has_majors() && !binding.api.unnumbered) {
    files["major.cpp"] = fmt::format(major_file, "banner"_a = binding.banner(),
                                     "mark"_a = emit_mark(binding), "api"_a = binding.api.name);
  }
  return files;
}

}  // namespace gpushim::gen
