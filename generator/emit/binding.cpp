#include "emit/binding.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "emit/cxx_adaptation.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;

std::string name_in_definition(const std::string& definition) {
  return definition.substr(0, definition.find('='));
}

std::string all_of(std::set<std::string> tests) {
  tests.erase("");
  const std::string all = join({tests.begin(), tests.end()}, ") && (");
  return tests.size() > 1 ? "(" + all + ")" : all;
}

}  // namespace

Binding::Binding(const Api& scanned, const Spec& described)
    : unadapted(scanned), api(adapted_for_cxx(scanned)), spec(described) {
  if (api.name != spec.api) throw Error("the spec is for {}, not for {}", spec.api, api.name);
  if (api.unnumbered == spec.default_major.has_value())
    throw Error("the spec and the scan of {} differ on whether it has majors; scan again",
                api.name);
  for (const Header& header : spec.headers) by_header_[&header];
  std::map<std::string, const Header*> owners;
  for (const Declaration& declaration : api.declarations) {
    const Header*& owner = owners[declaration.file];
    if (owner == nullptr) owner = &spec.owner_of(declaration.file);
    by_header_[owner].push_back(&declaration);
    if (declaration.is_type() || declaration.is_callable()) {
      by_name_[declaration.name].push_back(&declaration);
    }
  }
  add_symbols();
  for (const auto& [name, meaning] : api.foreign_results) foreign_results_[name].name = meaning;
  for (const Symbol& symbol : symbols_) {
    const Type& result = resolve(symbol.function->type.target());
    if (!result.enumerators.empty()) returned_enumerations_.insert(&result);
  }
}

const Type& Binding::resolve_result(const Type& type) const {
  const Type& resolved = resolve(type);
  const auto foreign = foreign_results_.find(resolved.name);
  return foreign != foreign_results_.end() && !resolved.is_tag() ? foreign->second : resolved;
}

bool Binding::starts_with_status(const Type& type) const {
  const Type& record = resolve(type);
  if (record.kind != Type::Kind::struct_ || record.fields.empty()) return false;
  const Type& first = record.fields.front().type;
  return first.name == spec.failure.status && resolve(first).kind == Type::Kind::enum_;
}

const Type* Binding::returned_enumeration_with(const std::string& enumerator) const {
  const std::string meant = index_.follow(enumerator, api.views.front());
  for (const Type* type : returned_enumerations_) {
    if (std::ranges::count(type->enumerators, meant, &Enumerator::name) != 0) return type;
  }
  return nullptr;
}

void Binding::add_symbols() {
  const View& widest = widest_view();
  for (const Declaration& declaration : api.declarations) {
    // Where the suffix is only a minor, libraries export the plain name even if headers inline it.
    const Declaration* target =
        declaration.kind == Kind::forwarder ? find_function(declaration.text) : nullptr;
    if (target != nullptr && api.without_minor(target->name) != target->name &&
        find_function(declaration.name) == nullptr) {
      symbols_.push_back({declaration.name, target, ""});
    }
    if (find_function(declaration.name) != &declaration) continue;
    // Any user may choose a view, so only a platform's own functions go without a slot.
    const bool always = std::ranges::any_of(spec.views, [&](const View& view) {
      return !view.platform && api.holds(declaration.when, view.name);
    });
    if (always) require_types(declaration, widest);
    // The sources are C++, so they see what only C++ sees.
    const bool is_seen = always || when_declared(declaration.name) == "defined(__cplusplus)";
    const Symbol symbol{declaration.name, &declaration,
                        is_seen ? "" : when_declared(declaration.name)};
    if (!spec.library.last_minor || api.without_minor(symbol.name) == symbol.name) {
      symbols_.push_back(symbol);
      continue;
    }
    // A program built with the vendor's header of another minor calls that minor's symbol.
    const std::string stem = symbol.name.substr(0, symbol.name.rfind('_') + 1);
    for (int minor = 0; minor <= std::max(*spec.library.last_minor, api.version.minor); ++minor) {
      symbols_.push_back({stem + std::to_string(minor), symbol.function, symbol.when});
    }
  }
}

void Binding::require_types(const Declaration& function, const View& view) const {
  walk(function.type, [&](const Type& type) {
    const auto forms = by_name_.find(type.name);
    if (forms != by_name_.end() && std::ranges::none_of(forms->second, [&](const auto* form) {
          return api.holds(form->when, view.name);
        })) {
      std::set<std::string> macros;
      for (const View& other : spec.views) {
        const std::string& when = forms->second.front()->when;
        if (other.platform || (&other != &view && !api.holds(when, other.name))) continue;
        macros.insert(other.define.begin(), other.define.end());
      }
      throw Error(
          "one view must have the types of every function, but \"{}\" lacks {} for {}. Add these "
          "lines to the spec:\n\n[[view]]\nname = \"widest\"\ndefine = [\"{}\"]",
          view.name, type.name, function.name, join({macros.begin(), macros.end()}, "\", \""));
    }
  });
}

// The most functions, and then the fewest forwarders, whose names the shim may need.
const View& Binding::widest_view() const {
  return *std::ranges::max_element(spec.views, {}, [&](const View& view) {
    const auto count = [&](Kind kind) {
      return std::ranges::count_if(api.declarations, [&](const Declaration& entry) {
        return entry.kind == kind && api.holds(entry.when, view.name);
      });
    };
    return std::tuple(!view.platform, count(Kind::function), -count(Kind::forwarder));
  });
}

std::string Binding::slot(const std::string& symbol) const {
  return fmt::format("gpushim_{}_slot_{}", name(), symbol);
}

std::string Binding::finder(const std::string& symbol) const {
  return fmt::format("gpushim_{}_find_{}", name(), symbol);
}

std::string Binding::declared_macro() const {
  return fmt::format("GPUSHIM_DETAIL_{}_DECLARED", upper(name()));
}

std::string Binding::banner() const {
  // An SDK may hold a library that has a version of its own.
  const std::string own = api.version.text();
  const bool has_two = !api.unnumbered && !api.release.starts_with(own);
  const std::string release = has_two ? fmt::format("{} (SDK {})", own, api.release) : api.release;
  const std::string source = replace_all(
      replace_all(escape(spec.title + (release.empty() ? "" : " ") + release), "*/", "* /"), "/*",
      "/ *");
  return fmt::format("{} from {}. Do not edit.", generated_mark, source);
}

std::string Binding::with_version(const std::string& text) const { return api.version.fill(text); }

const Declarations& Binding::declarations_of(const Header& header) const {
  return by_header_.at(&header);
}

bool Binding::has_wrappers(const Header& header) const {
  return header.suffix.empty() ||
         std::ranges::any_of(declarations_of(header), &Declaration::is_callable);
}

const Declaration* Binding::find_function(const std::string& name) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return nullptr;
  const auto function = std::ranges::find(found->second, Kind::function, &Declaration::kind);
  return function != found->second.end() ? *function : nullptr;
}

std::set<std::string> Binding::differing() const {
  std::set<std::string> names;
  for (const auto& other : api.other_majors) {
    if (spec.library.has_majors())
      names.insert(other.second.differing.begin(), other.second.differing.end());
  }
  return names;
}

bool Binding::is_alias(const Declaration& macro) const {
  return macro.kind == Kind::macro &&
         (find_function(macro.name) != nullptr || find_function(macro.text) != nullptr);
}

bool Binding::is_hidden_by_alias(const Declaration& function) const {
  return function.kind == Kind::function && index_.macros.contains(function.name) &&
         !spec.owner_of(function.file).exclusive_guard.empty();
}

std::string Binding::when_declared(const std::string& name) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return "";
  const Declaration& first = *found->second.front();
  std::set<std::string> tests{when_any_of(found->second), first.shown_by};
  if (first.is_callable()) tests.merge(tests_for_types_in(first));
  return all_of(std::move(tests));
}

std::string Binding::with_types_shown(const std::string& when, const Declaration& user,
                                      const std::string& our_file) const {
  std::set<std::string> tests = tests_for_types_in(user, our_file);
  tests.insert(when);
  return all_of(std::move(tests));
}

std::set<std::string> Binding::tests_for_types_in(const Declaration& user,
                                                  const std::string& our_file) const {
  std::set<std::string> tests;
  walk(user.type, [&](const Type& type) {
    const auto used = by_name_.find(type.name);
    if (used != by_name_.end() && used->second.front()->file != our_file)
      tests.insert(used->second.front()->shown_by);
  });
  return tests;
}

std::string Binding::when_any_of(const Declarations& forms) const {
  Strings conditions;
  for (const Declaration* form : forms) {
    if (!contains(conditions, form->when)) conditions.push_back(form->when);
  }
  if (conditions.size() == 1) return conditions.front();
  const bool always = std::ranges::all_of(api.views, [&](const std::string& view) {
    return std::ranges::any_of(conditions, [&](const auto& when) { return api.holds(when, view); });
  });
  return always ? "" : "(" + join(conditions, ") || (") + ")";
}

Strings Binding::used_bindings() const {
  std::set<std::string> used;
  for (const auto& [file, binding] : spec.uses) {
    if (spec.header_of(file) != nullptr)
      throw Error("uses names {}, which is one of the API's own files", file);
    used.insert(with_version(binding));
  }
  used.insert(spec.also_uses.begin(), spec.also_uses.end());
  return {used.begin(), used.end()};
}

ViewMacros Binding::widest_macros() const {
  ViewMacros macros;
  for (const View& view : spec.views) {
    for (const std::string& definition : view.platform ? Strings{} : view.define) {
      macros.undefine.insert(name_in_definition(definition));
    }
  }
  for (const std::string& definition : widest_view().define) {
    const std::string macro = name_in_definition(definition);
    macros.define[macro] = macro == definition ? "1" : definition.substr(macro.size() + 1);
  }
  return macros;
}

std::string Binding::source_preamble() const {
  std::set<std::string> aliases;
  std::string text = emit_directives(widest_macros());
  for (const Header& header : spec.headers) {
    if (has_wrappers(header)) {
      text += fmt::format("#include \"include/gpushim/{}{}.hpp\"\n", name(), header.suffix);
    }
  }
  for (const Declaration& macro : api.declarations) {
    if (macro.kind == Kind::macro && find_function(macro.name) != nullptr)
      aliases.insert(macro.name);
  }
  for (const std::string& alias : aliases) text += "#undef " + alias + "\n";
  return text;
}

}  // namespace gpushim::gen
