#include "emit/section.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"
#include "emit/parts.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;
using Kind = Declaration::Kind;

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

constexpr const char* include_other_major =
    R"(#if defined(GPUSHIM_DETAIL_{OTHER}_DECLARED) || (!defined(GPUSHIM_DETAIL_HAS_A_MAJOR_OF_{API}) && defined(GPUSHIM_{API}_SHIM) && GPUSHIM_{API}_SHIM == {major})
#include <{part}>
#else
{otherwise}#endif
)";

// The file may have templates, which cannot have C linkage.
constexpr const char* include_if_installed =
    R"(#if !defined({guard}) && defined(__has_include) && !defined(GPUSHIM_DETAIL_STAND_INS)
#if __has_include(<{file}>)
#ifdef __cplusplus
extern "C++" {{
#endif
#include <{file}>
#ifdef __cplusplus
}}
#endif
#endif
#endif
)";

std::string open_linkage(const Binding& binding) {
  return fmt::format("#ifdef __cplusplus\n{}extern \"C\" {{\n#endif\n",
                     binding.spec.inline_namespace
                         ? "inline namespace gpushim_detail_" + binding.name() + " {\n"
                         : "");
}

std::string close_linkage(const Binding& binding) {
  return fmt::format("#ifdef __cplusplus\n}}\n{}#endif\n",
                     binding.spec.inline_namespace ? "}\n" : "");
}

// A source file can have only one major, so it gets the one that it has, or that the program links.
std::string include_used(const Binding& binding, const std::string& used, const std::string& name) {
  std::string text = "#include <" + part_path(used, name) + ">\n";
  for (const std::string& other : binding.spec.also_uses) {
    const std::string api = api_of(other);
    if (api != api_of(used) || other == used) continue;
    text = fmt::format(include_other_major, "API"_a = upper(api), "OTHER"_a = upper(other),
                       "major"_a = other.substr(api.size()), "part"_a = part_path(other, name),
                       "otherwise"_a = text);
  }
  return text;
}

std::string include_foreign(const Binding& binding, const std::string& name) {
  if (const auto used = binding.spec.uses.find(name); used != binding.spec.uses.end())
    return include_used(binding, binding.with_version(used->second), name);
  const auto stand_in = binding.spec.stand_ins.find(name);
  if (stand_in == binding.spec.stand_ins.end() || stand_in->second.empty())
    return "#include <" + name + ">\n";
  return fmt::format(include_or_stand_in, "name"_a = name,
                     "found"_a = "GPUSHIM_DETAIL_HAS_" + as_macro_name(name),
                     "stand_in"_a = stand_in->second);
}

// The header spells _Bool as bool, which C gets from <stdbool.h>.
bool needs_stdbool(const Declarations& declarations) {
  bool uses_bool = false;
  for (const Declaration* declaration : declarations) {
    if (declaration->kind == Kind::include && declaration->name == "stdbool.h") return false;
    walk(declaration->type,
         [&](const Type& type) { uses_bool = uses_bool || type.name == "bool"; });
  }
  return uses_bool;
}

// A file that is scanned only as C++ serves C too, where <cstddef> must be <stddef.h>.
Strings c_headers_unseen(const Binding& binding, const Declarations& declarations) {
  Strings names;
  for (const Declaration* include : declarations) {
    if (include->kind == Kind::include && matches_any({"cstddef", "cstdint"}, include->name) &&
        contains(binding.spec.owner_of(include->file).cxx_includes, include->file))
      names.push_back(include->name.substr(1) + ".h");
  }
  return names;
}

std::string without_macro(const std::string& name, const std::string& text) {
  return fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n{1}#pragma pop_macro(\"{0}\")\n",
                     name, text);
}

// Writes one declaration at a time.
class Definer {
 public:
  explicit Definer(const Binding& binding) : binding_(binding), differing_(binding.differing()) {
    style_.defaults = Style::Defaults::c_and_cxx;
    for (const Supplement& supplement : binding.spec.supplements) {
      if (!supplement.record.empty()) style_.members[supplement.record] += supplement.text;
    }
  }

  [[nodiscard]] std::string operator()(const Declaration& declaration) const {
    const bool differs =
        declaration.kind == Kind::function && differing_.contains(declaration.name);
    const std::string text =
        (differs ? differs_mark(binding_) + " " : "") + define(declaration, style_);
    return binding_.is_hidden_by_alias(declaration) ? without_macro(declaration.name, text) : text;
  }

 private:
  const Binding& binding_;
  std::set<std::string> differing_;
  Style style_;
};

class SectionWriter {
 public:
  SectionWriter(const Binding& binding, const Section& section)
      : binding_(binding), section_(section), define_(binding) {
    bool has_declared = false;
    for (const Declaration* declaration : section.declarations) {
      if (declaration->kind != Kind::include) {
        has_declared = has_declared || declaration->name != declaration->guard;
      } else if (!is_first_include(*declaration)) {
        continue;
      } else if (!binding.api.includes_in_place || (!has_declared && !is_own(*declaration))) {
        leading_includes_.add(include_line(*declaration), declaration->when);
        continue;
      }
      add_to_scope(own_guard(declaration->guard), {declaration, ""});
    }
    for (const std::string& name : c_headers_unseen(binding, section.declarations))
      leading_includes_.add("#include <" + name + ">\n");
    if (needs_stdbool(section.declarations)) leading_includes_.add("#include <stdbool.h>\n");
    for (const Supplement& supplement : binding.spec.supplements) place(supplement);
    for (const Declaration& macro : binding.api.declarations) {
      if (macro.kind != Kind::macro || section.files_in_view.contains(macro.file)) continue;
      macros_out_of_view_.emplace(macro.name, &macro);
      if (is_repeated_here(macro)) define_switches_in(macro.name);
    }
  }

  std::string text(const std::string& more) {
    write_scope("");
    return leading_includes_.text() + "\n" + with_c_linkage(binding_, lines_.text() + more);
  }

 private:
  // An item is a declaration or, if that is null, a nested guard.
  struct Item {
    const Declaration* declaration;
    std::string guard;
  };

  [[nodiscard]] bool is_own(const Declaration& include) const {
    return binding_.spec.header_of(include.name) != nullptr;
  }

  // A macro that guards other declarations comes only with them.
  [[nodiscard]] bool is_repeated_here(const Declaration& macro) const {
    const auto is_ours = [&](const std::string& file) { return section_.files.contains(file); };
    const auto is_guarded = [&](const Declaration& other) {
      return other.guard == macro.name && other.name != macro.name;
    };
    return std::ranges::any_of(macro.also_in, is_ours) &&
           std::ranges::none_of(binding_.api.declarations, is_guarded);
  }

  bool is_first_include(const Declaration& include) {
    return !section_.files.contains(include.name) &&
           included_.emplace(include.name, include.when).second;
  }

  [[nodiscard]] std::string include_line(const Declaration& include) const {
    if (!is_own(include)) return include_foreign(binding_, include.name);
    if (binding_.api.includes_in_place)
      return include_between(section_.path, part_path(binding_.name(), include.name));
    const std::string& suffix = binding_.spec.owner_of(include.name).suffix;
    return suffix.empty() ? "" : fmt::format("#include \"{}{}.h\"\n", binding_.name(), suffix);
  }

  void place(const Supplement& supplement) {
    const std::string& file = supplement.starts.empty() ? supplement.ends : supplement.starts;
    if (file.empty()) return;
    const auto& all = binding_.api.declarations;
    const auto first = std::ranges::find_if(all, [&](const Declaration& declaration) {
      return declaration.file == file && !declaration.retired && declaration.kind != Kind::include;
    });
    if (first == all.end()) {
      const Header* header = binding_.spec.header_of(file);
      if (header != nullptr && header->optional && binding_.declarations_of(*header).empty())
        return;
      throw Error("the supplement {} belongs to {}, which declares nothing", supplement.file, file);
    }
    if (!section_.files.contains(file)) return;
    const std::string text =
        supplement.wrappers
            ? "#define GPUSHIM_DETAIL_SCOPE\n" + supplement.text + "#undef GPUSHIM_DETAIL_SCOPE\n"
            : with_status_cases(binding_, supplement.text);
    (supplement.starts.empty() ? ends_ : starts_)[include_guard(*first)] += "\n" + text + "\n";
  }

  // The guard of a file's first declaration, unless it only gives that one macro a default.
  [[nodiscard]] std::string include_guard(const Declaration& first) const {
    if (const auto named = binding_.spec.guards.find(first.file);
        named != binding_.spec.guards.end())
      return own_guard(named->second);
    const auto is_inside = [&](const Declaration* other) {
      return other != &first && other->guard == first.guard;
    };
    const bool is_default = first.name == first.guard && !first.text.empty() &&
                            std::ranges::none_of(section_.declarations, is_inside);
    return is_default ? "" : own_guard(first.guard);
  }

  // Another file's guard encloses the #include of this one, and so is not repeated here.
  [[nodiscard]] std::string own_guard(const std::string& guard) const {
    return !guard.empty() && section_.files.contains(binding_.api.guards.at(guard).file) ? guard
                                                                                         : "";
  }

  // A guard takes the position of its first declaration within its parent's scope.
  void add_to_scope(const std::string& scope, const Item& item) {
    if (!scope.empty() && !scopes_.contains(scope))
      add_to_scope(own_guard(binding_.api.guards.at(scope).parent), {nullptr, scope});
    scopes_[scope].push_back(item);
  }

  // Two of the vendor's files may each derive one switch from another. The scan sees only the
  // first.
  void define_switches_in(const std::string& condition) {
    for (const std::string& name : identifiers_in(condition)) {
      const auto found = macros_out_of_view_.find(name);
      if (found == macros_out_of_view_.end()) continue;
      const Declaration& macro = *found->second;
      macros_out_of_view_.erase(found);
      define_switches_in(macro.when);
      lines_.add("#ifndef " + name + "\n" + define_(macro) + "#endif\n", macro.when);
    }
  }

  void write(const Declaration& declaration) {
    const std::string& when =
        declaration.vendor_when.empty() ? declaration.when : declaration.vendor_when;
    define_switches_in(when);
    const bool follows_first_header = !binding_.spec.owner_of(declaration.file).suffix.empty();
    lines_.add(declaration.kind == Kind::include
                   ? close_linkage(binding_) + include_line(declaration) + open_linkage(binding_)
                   : define_(declaration),
               follows_first_header ? binding_.with_types_shown(when, declaration, declaration.file)
                                    : when);
  }

  void write_scope(const std::string& scope) {
    lines_.add(starts_[scope]);
    Declarations aliases;
    for (const auto& [declaration, guard] : scopes_[scope]) {
      if (declaration == nullptr) {
        if (const Guard& known = binding_.api.guards.at(guard); known.prefers_vendor)
          lines_.add(fmt::format(include_if_installed, "guard"_a = guard, "file"_a = known.file));
        lines_.add("#ifndef " + guard + "\n");
        write_scope(guard);
        lines_.add("#endif\n");
      } else if (binding_.is_alias(*declaration)) {
        aliases.push_back(declaration);
      } else {
        write(*declaration);
      }
    }
    lines_.add(ends_[scope]);
    // Aliases come last, because one can have the name of an older symbol that is declared above.
    std::ranges::stable_sort(aliases, {}, &Declaration::when);
    for (const Declaration* alias : aliases) write(*alias);
  }

  const Binding& binding_;
  const Section& section_;
  Definer define_;
  std::set<std::pair<std::string, std::string>> included_;
  std::map<std::string, const Declaration*> macros_out_of_view_;
  std::map<std::string, std::vector<Item>> scopes_;
  std::map<std::string, std::string> starts_;
  std::map<std::string, std::string> ends_;
  Lines leading_includes_;
  Lines lines_;
};

}  // namespace

std::string emit_section(const Binding& binding, const Section& section, const std::string& more) {
  // Consecutive includes leave nothing between the end of one's linkage and the start of the
  // next's.
  return replace_all(SectionWriter(binding, section).text(more),
                     open_linkage(binding) + close_linkage(binding), "");
}

std::string emit_hidden(const Binding& binding, const Declarations& declarations) {
  const Definer definition(binding);
  Lines lines;
  for (const Declaration* declaration : declarations) {
    if (declaration->vendor_when.empty() || declaration->retired) continue;
    // An older symbol's name may be an alias of a newer one by now.
    const bool is_aliased = binding.index().macros.contains(declaration->name);
    const std::string text = definition(*declaration);
    lines.add(is_aliased ? without_macro(declaration->name, text) : text,
              binding.with_types_shown("!(" + declaration->vendor_when + ")", *declaration));
  }
  return lines.text();
}

std::string emit_retired(const Binding& binding, const Declarations& declarations) {
  const Definer definition(binding);
  Lines lines;
  for (const Declaration* declaration : declarations)
    lines.add(definition(*declaration), declaration->when);
  return lines.text();
}

std::string with_c_linkage(const Binding& binding, const std::string& text) {
  return fmt::format(
      "GPUSHIM_DETAIL_BEGIN_DECLARATIONS\n{}\n{}\n{}GPUSHIM_DETAIL_END_DECLARATIONS\n",
      open_linkage(binding), text, close_linkage(binding));
}

std::string include_between(const std::string& includer, const std::string& included) {
  const auto folder = std::filesystem::path(includer).parent_path();
  return "#include \"" +
         std::filesystem::path(included).lexically_relative(folder).generic_string() + "\"\n";
}

std::string differs_mark(const Binding& binding) {
  return "GPUSHIM_DETAIL_" + upper(binding.name()) + "_ONLY";
}

}  // namespace gpushim::gen
