#include <fmt/core.h>

#include "base/error.hpp"
#include "base/utf8.hpp"
#include "scan/findings.hpp"
#include "scan/omissions.hpp"

namespace gpushim::gen {
namespace {

struct Macro {
  Place place;
  std::optional<Strings> parameters;
  std::string text;
  Strings words;  // The identifiers in its text, other than its parameters.
  std::optional<std::int64_t> value;
  Strings also_in;
};

using Macros = std::map<std::string, Macro>;

Strings other_files_with(const std::vector<Token>& tokens, const Place& place,
                         const SourceMap& map) {
  Strings words;
  for (const Token& token : tokens) words.push_back(token.text);
  std::set<std::string> files = map.files_that_define(words);
  files.erase(place.file);
  return {files.begin(), files.end()};
}

Macro read_macro(const std::vector<Token>& tokens, const Place& place, const SourceMap& map) {
  Macro macro{place, {}, {}, {}, {}, other_files_with(tokens, place, map)};
  Strings parameters;
  auto token = tokens.begin() + 1;
  if (token != tokens.end() && token->text == "(" && !token->follows_space) {
    for (++token; token->text != ")"; ++token) {
      if (token->text == ",") continue;
      if (token->text == "..." && (token - 1)->is_word) {
        parameters.back() += token->text;
      } else {
        parameters.push_back(token->text);
      }
    }
    ++token;
    macro.parameters = parameters;
  }
  for (; token != tokens.end(); ++token) {
    macro.text +=
        (token->follows_space && !macro.text.empty() ? " " : "") + as_utf8_source(token->text);
    if (token->is_word && !contains(parameters, token->text)) macro.words.push_back(token->text);
  }
  return macro;
}

bool is_helper(const Spec& spec, const std::string& name) {
  return name.starts_with('_') && !matches_any(spec.keep_macros, name);
}

// Estimates the size of each macro's expansion without expanding it, since the size can double with
// every level of nesting.
class Measurer {
 public:
  struct Measure {
    bool is_arithmetic = false;  // It expands to numbers and operators alone.
    double size = 0;             // An upper bound, unless it calls a function-like macro.
    int depth = 0;
  };

  explicit Measurer(const Macros& macros) : macros_(macros) {}

  Measure measure(const std::string& name, int depth = 0) {
    const auto found = macros_.find(name);
    if (found == macros_.end()) return {};
    require_within_limit(*found, depth);
    // The entry is made before the recursion, so that a macro that names itself does not loop.
    const auto [entry, is_new] = known_.try_emplace(name);
    if (!is_new) return entry->second;
    const std::string& text = found->second.text;
    Measure total{!text.empty() && text.find_first_of("{};\"#") == std::string::npos &&
                      std::ranges::count(text, '(') == std::ranges::count(text, ')'),
                  static_cast<double>(text.size()), 1};
    for (const std::string& word : found->second.words) {
      const Measure inner = measure(word, depth + 1);
      total = {total.is_arithmetic && inner.is_arithmetic, total.size + inner.size,
               std::max(total.depth, inner.depth + 1)};
    }
    require_within_limit(*found, total.depth);
    return entry->second = total;
  }

 private:
  static void require_within_limit(const Macros::value_type& macro, int depth) {
    constexpr int deepest_macro = 1000;
    const Place& place = macro.second.place;
    if (depth > deepest_macro)
      throw Error("{}:{}: macro {}: macros nest deeper than the limit of {}", place.file,
                  place.line, macro.first, deepest_macro);
  }

  const Macros& macros_;
  std::map<std::string, Measure> known_;
};

// Has clang expand the macros in a separate parse. That gives the value of each arithmetic macro,
// and the final name of each alias that is built with a helper macro.
void expand(const Spec& spec, Macros& macros) {
  std::string definitions =
      "#define GPUSHIM_S(...) #__VA_ARGS__\n#define GPUSHIM_X(x) GPUSHIM_S(x)\n";
  std::string uses;
  Measurer measurer(macros);
  for (const auto& [name, macro] : macros) {
    definitions +=
        fmt::format("#define {}{} {}\n", name,
                    macro.parameters ? "(" + join(*macro.parameters, ",") + ")" : "", macro.text);
    constexpr double largest_expansion = 1e5;
    const Measurer::Measure measure = measurer.measure(name);
    if (macro.parameters || measure.size > largest_expansion) continue;
    if (measure.is_arithmetic) {
      uses += fmt::format("const __auto_type v{0} = ({0});\n", name);
    } else if (std::ranges::any_of(macro.words, [&](const std::string& word) {
                 return is_helper(spec, word) && macros.contains(word);
               })) {
      uses += fmt::format("const char* t{0} = GPUSHIM_X({0});\n", name);
    }
  }
  if (uses.empty()) return;
  const Unit unit(definitions + uses, {"-xc", "-w", "-ferror-limit=0"});
  // clang recovers from text that is no expression, such as 0:0, and would give it a value.
  const std::set<unsigned> broken = unit.lines_with_errors();
  for (const CXCursor variable : unit.top_level(CXCursor_VarDecl)) {
    const std::string name = name_of(variable);
    const auto macro = macros.find(name.substr(1));
    if (macro == macros.end() || broken.contains(offset_of(clang_getCursorLocation(variable)).line))
      continue;
    if (name.front() == 'v') {
      macro->second.value = integer_value(variable);
      continue;
    }
    const std::string quoted =
        name_of(bare_expression(clang_Cursor_getVarDeclInitializer(variable)));
    if (quoted.size() > 2 && is_identifier(quoted.substr(1, quoted.size() - 2))) {
      macro->second.text = quoted.substr(1, quoted.size() - 2);
      macro->second.words = {macro->second.text};
    }
  }
}

void keep(const Macros& macros, const std::string& name, std::set<std::string>& kept) {
  const auto found = macros.find(name);
  if (found == macros.end() || !kept.insert(name).second) return;
  for (const std::string& word : found->second.words) keep(macros, word, kept);
}

}  // namespace

void find_macros(const Unit& unit, const SourceMap& map, const Spec& spec, Findings& findings) {
  Macros macros;
  for (const CXCursor cursor : unit.top_level(CXCursor_MacroDefinition)) {
    const std::optional<Place> place = map.place_of(cursor);
    if (!place) continue;
    const std::string name = name_of(cursor);
    const Omission subject{Omission::Kind::macro, name, place->file,
                           "the header undefines it again", ""};
    if (const auto omission = omitted_by_rule(spec, subject)) {
      findings.omissions.push_back(*omission);
    } else if (map.is_undefined_after(name, place->order)) {
      findings.omissions.push_back(subject);
    } else {
      macros.insert({name, read_macro(unit.tokens(cursor), *place, map)});
    }
  }
  expand(spec, macros);
  std::set<std::string> kept;
  for (const auto& [name, macro] : macros) {
    if (!is_helper(spec, name) || map.guards().contains(name)) keep(macros, name, kept);
  }
  for (const auto& [name, macro] : macros) {
    if (!kept.contains(name)) {
      findings.omissions.push_back(
          {Omission::Kind::macro, name, macro.place.file, "a helper with a reserved name", ""});
      continue;
    }
    Declaration& added = findings.add(Declaration::Kind::macro, name, macro.place);
    added.macro_parameters = macro.parameters;
    added.text = macro.text;
    added.value = macro.value;
    added.also_in = macro.also_in;
  }
}

}  // namespace gpushim::gen
