// The C header, which stands in for the vendor's.
#include <fmt/format.h>

#include "base/error.hpp"
#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;
using Kind = Declaration::Kind;

constexpr const char* c_header_file = R"(/* {banner} */
#ifndef {guard}
#define {guard}

{opening}
{includes}
#ifdef __cplusplus
{open_namespace}extern "C" {{
#endif

{declarations}{extensions}
#ifdef __cplusplus
}}
{close_namespace}#endif

#endif
#endif
)";

constexpr const char* first_opening = R"(#if defined(GPUSHIM_DETAIL_HAS_A_MAJOR_OF_{API})
#error "gpushim: this file already has another major of {title}. Use each major from a source file of its own."
{conflicts}#else
#define {declared}
#endif
#define GPUSHIM_DETAIL_HAS_A_MAJOR_OF_{API}

#include "{binding}_loader.h"

#ifdef {declared}
{shim_check})";

constexpr const char* shim_check = R"(
#if defined(GPUSHIM_{API}_SHIM) && GPUSHIM_{API}_SHIM != {major}
#define {mark} GPUSHIM_DETAIL_ERROR_IF_CALLED("gpushim: the program links the shim of another major, whose ABI differs here. Call the C++ wrapper, or link gpushim::{binding}.")
#else
#define {mark}
#endif
)";

constexpr const char* later_opening = R"(#include "{binding}.h"

#ifdef {declared}
)";

// Windows always gets the stand-in, because the real header would include windows.h or need it.
constexpr const char* include_or_stand_in =
    R"(#if defined(__has_include) && !defined(GPUSHIM_DETAIL_STAND_INS) && !defined(_WIN32)
#if __has_include(<{name}>)
#include <{name}>
#define {found}
#endif
#endif
#ifndef {found}
#define {found}
{stand_in}
#endif
)";

// Returns the macro that precedes each function whose ABI differs in another major.
std::string differs_mark(const Binding& binding) {
  return "GPUSHIM_DETAIL_" + upper(binding.name()) + "_ONLY";
}

std::string opening(const Binding& binding, const Header& header) {
  std::string conflicts;
  for (const Conflict& conflict : binding.spec.conflicts) {
    conflicts +=
        fmt::format("#elif {}\n#error \"gpushim: {}\"\n", binding.with_version(conflict.when),
                    escape(binding.with_version(conflict.message)));
  }
  const std::string check = fmt::format(
      shim_check, "API"_a = upper(binding.api.name), "major"_a = binding.api.version.major,
      "mark"_a = differs_mark(binding), "binding"_a = binding.name());
  return fmt::format(fmt::runtime(header.suffix.empty() ? first_opening : later_opening),
                     "binding"_a = binding.name(), "API"_a = upper(binding.api.name),
                     "title"_a = escape(binding.spec.title), "conflicts"_a = conflicts,
                     "declared"_a = binding.declared_macro(),
                     "shim_check"_a = binding.differing().empty() ? "" : check);
}

std::string include_line(const Binding& binding, const std::string& name) {
  if (const Header* ours = binding.spec.header_of(name)) {
    return ours->suffix.empty()
               ? ""
               : fmt::format("#include \"{}{}.h\"\n", binding.name(), ours->suffix);
  }
  const auto stand_in = binding.spec.stand_ins.find(name);
  if (stand_in == binding.spec.stand_ins.end() || stand_in->second.empty()) {
    return "#include <" + name + ">\n";
  }
  std::string found = "GPUSHIM_DETAIL_HAS_" + upper(name);
  std::ranges::replace_if(
      found, [](char letter) { return !is_identifier(std::string{'_', letter}); }, '_');
  return fmt::format(include_or_stand_in, "name"_a = name, "found"_a = found,
                     "stand_in"_a = stand_in->second);
}

// The header spells _Bool as bool, which C gets from <stdbool.h>.
bool needs_stdbool(const Binding& binding, const Header& header) {
  bool uses_bool = false;
  for (const Declaration* declaration : binding.declarations_of(header)) {
    if (declaration->kind == Kind::include && declaration->name == "stdbool.h") return false;
    walk(declaration->type,
         [&](const Type& type) { uses_bool = uses_bool || type.name == "bool"; });
  }
  return uses_bool;
}

// Writes the declarations inside the vendor's own guards, nested as the vendor nests them.
class ScopeWriter {
 public:
  ScopeWriter(const Binding& binding, const Header& header) : binding_(binding), header_(header) {
    for (const Declaration* declaration : binding.declarations_of(header)) {
      if (declaration->kind != Kind::include) add_to_scope(declaration->guard, {declaration, ""});
    }
    style_.defaults = Style::Defaults::c_and_cxx;
    for (const Supplement& supplement : binding.spec.supplements) place(supplement);
  }

  std::string text() {
    write_scope("");
    return lines_.text();
  }

 private:
  // An item is a declaration or, if that is null, a nested guard.
  struct Item {
    const Declaration* declaration;
    std::string guard;
  };

  void place(const Supplement& supplement) {
    if (!supplement.record.empty()) style_.members[supplement.record] += supplement.text;
    const std::string& file = supplement.starts.empty() ? supplement.ends : supplement.starts;
    if (file.empty()) return;
    const auto& all = binding_.api.declarations;
    const auto first = std::ranges::find_if(all, [&](const Declaration& declaration) {
      return declaration.file == file && !declaration.retired && declaration.kind != Kind::include;
    });
    if (first == all.end()) {
      throw Error("the supplement {} belongs to {}, which declares nothing", supplement.file, file);
    }
    if (binding_.spec.header_of(file) != &header_) return;
    const std::string text =
        supplement.wrappers
            ? "#define GPUSHIM_DETAIL_SCOPE\n" + supplement.text + "#undef GPUSHIM_DETAIL_SCOPE\n"
            : supplement.text;
    (supplement.starts.empty() ? ends_ : starts_)[first->guard] += "\n" + text + "\n";
  }

  [[nodiscard]] std::string parent_of(const std::string& guard) const {
    const std::string& parent = binding_.api.guards.at(guard).parent;
    const bool ours =
        !parent.empty() && binding_.spec.header_of(binding_.api.guards.at(parent).file) == &header_;
    return ours ? parent : "";
  }

  // A guard takes the position of its first declaration within its parent's scope.
  void add_to_scope(const std::string& scope, const Item& item) {
    if (!scope.empty() && !scopes_.contains(scope))
      add_to_scope(parent_of(scope), {nullptr, scope});
    scopes_[scope].push_back(item);
  }

  void write_scope(const std::string& scope) {
    lines_.add(starts_[scope]);
    Declarations aliases;
    for (const auto& [declaration, guard] : scopes_[scope]) {
      if (declaration == nullptr) {
        write_guarded(guard);
      } else if (binding_.is_alias(*declaration)) {
        aliases.push_back(declaration);
      } else {
        const bool differs =
            declaration->kind == Kind::function && differing_.contains(declaration->name);
        lines_.add((differs ? differs_mark(binding_) + " " : "") + define(*declaration, style_),
                   declaration->when);
      }
    }
    lines_.add(ends_[scope]);
    // Aliases come last, because one can have the name of an older symbol that is declared above.
    std::ranges::stable_sort(aliases, {}, &Declaration::when);
    for (const Declaration* alias : aliases) lines_.add(define(*alias, style_), alias->when);
  }

  void write_guarded(const std::string& guard) {
    lines_.add("#ifndef " + guard + "\n");
    write_scope(guard);
    // The #else branch is taken if the vendor's header was included first. The wrappers then still
    // need the types that it declares only under a condition.
    Lines hidden_types;
    for (const Item& item : scopes_[guard]) {
      const Declaration* declaration = item.declaration;
      if (declaration != nullptr && declaration->is_type() && !declaration->vendor_when.empty()) {
        hidden_types.add(define(*declaration, style_), "!(" + declaration->vendor_when + ")");
      }
    }
    const std::string otherwise = hidden_types.text();
    lines_.add((otherwise.empty() ? "" : "#else\n" + otherwise) + "#endif\n");
  }

  const Binding& binding_;
  const Header& header_;
  std::map<std::string, std::vector<Item>> scopes_;
  std::set<std::string> differing_ = binding_.differing();
  Style style_;
  std::map<std::string, std::string> starts_;
  std::map<std::string, std::string> ends_;
  Lines lines_;
};

}  // namespace

std::string emit_c_header(const Binding& binding, const Header& header) {
  Lines includes;
  for (const Declaration* declaration : binding.declarations_of(header)) {
    if (declaration->kind == Kind::include) {
      includes.add(include_line(binding, declaration->name), declaration->when);
    }
  }
  if (needs_stdbool(binding, header)) includes.add("#include <stdbool.h>\n");
  const bool own_namespace = binding.spec.inline_namespace;
  return fmt::format(
      c_header_file, "banner"_a = binding.banner(),
      "guard"_a = upper("gpushim_" + binding.name() + header.suffix + "_h"),
      "opening"_a = opening(binding, header), "includes"_a = includes.text(),
      "open_namespace"_a =
          own_namespace ? "inline namespace gpushim_detail_" + binding.name() + " {\n" : "",
      "close_namespace"_a = own_namespace ? "}\n" : "",
      "declarations"_a = ScopeWriter(binding, header).text(),
      "extensions"_a =
          binding.spec.extensions && header.suffix.empty() ? emit_extension_struct(binding) : "");
}

}  // namespace gpushim::gen
