#include "survey.hpp"

#include <algorithm>
#include <sstream>

namespace gpushim::compute::detail {
namespace {

bool is_reserved(std::string_view name) {
  return Token{name.substr(0, 3)}.is_one_of({"GC_", "gc_"});
}

// Whether the identifier follows a type, as in `float clamp(` or `typedef unsigned uint32_t;`.
bool is_declared_at(const Tokens& tokens, std::size_t index) {
  const Token before = tokens[index - 1];
  const Token after = tokens[index + 1];
  if (before.text == "}") return after.text == ";";
  return before.is_identifier() && !starts_an_expression(before) &&
         !tokens.is_macro_name(index - 1) && !before.is_one_of({"if", "elif"}) &&
         after.is_one_of({"(", ";", "=", "[", "{"});
}

// Whether a storage keyword starts a variable, not a function or a static constant.
bool is_variable_at(const Tokens& tokens, std::size_t index) {
  const Token keyword = tokens[index];
  if (!keyword.is_one_of({"__device__", "__constant__", "__managed__", "static"})) return false;
  for (std::size_t next = index + 1; next < tokens.size(); ++next) {
    const Token token = tokens[next];
    if (token.is_one_of({"__align__", "__attribute__", "alignas"})) {
      next = tokens.closing(next + 1);
    } else if (token.is_one_of({"(", "operator", "constexpr", "__shared__", "GC_SHARED"}) ||
               (keyword.text == "static" && token.text == "const")) {
      return false;
    } else if (token.is_one_of({";", "=", "[", "{", "\n"})) {
      return true;
    }
  }
  return true;
}

// Returns how many brackets are open after the token. Those of a namespace or of extern "C" are not
// counted, because what they hold is visible outside.
int depth_after(const Tokens& tokens, std::size_t index, int depth) {
  const Token token = tokens[index];
  if (token.is_in_directive) return depth;
  if (token.is_one_of({")", "}"})) return std::max(depth - 1, 0);
  const bool is_namespace =
      tokens[index - 1].text == "namespace" || tokens[index - 2].is_one_of({"namespace", "extern"});
  return token.text == "(" || (token.text == "{" && !is_namespace) ? depth + 1 : depth;
}

}  // namespace

bool starts_an_expression(const Token& token) {
  return token.is_one_of({"return", "else", "do", "case"});
}

void Survey::add(std::string_view text, bool can_rewrite) {
  const Tokens tokens(text);
  int depth = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Token token = tokens[index];
    depth = depth_after(tokens, index, depth);
    if (!token.is_identifier()) continue;
    identifiers_.emplace(token.text);
    if (tokens[index + 1].text == "##") pasted_starts_.emplace(token.text);
    if (tokens.is_macro_name(index)) add_macro(tokens, index);
    if ((depth == 0 || token.is_in_directive) && is_declared_at(tokens, index)) {
      definitions_.emplace(token.text);
    }
    if (tokens[index - 2].text == "typedef") aliases_.emplace(token.text, tokens[index - 1].text);
    if (is_kernel_macro(token.text)) add_kernel(tokens, index, can_rewrite);
    defines_operators_ |=
        token.text == "operator" && tokens[index + 1].is_one_of({"+", "-", "*", "/"});
    reads_other_dimensions_ |= reads_other_dimension_at(tokens, index);
    has_variables_ = has_variables_ || is_variable_at(tokens, index);
  }
}

void Survey::add_macro(const Tokens& tokens, std::size_t name) {
  const std::string text(tokens[name].text);
  const Token next = tokens[name + 1];
  definitions_.insert(text);
  const bool has_parameters =
      next.text == "(" && next.text.data() == tokens[name].text.data() + text.size();
  if (next.is_identifier()) {
    aliases_.emplace(text, next.text);
    naming_macros_.insert(text);
  } else if (has_parameters) {
    naming_macros_.insert(text + '(');
  } else {
    other_macros_.insert(text);
  }
}

void Survey::add_kernel(const Tokens& tokens, std::size_t index, bool can_rewrite) {
  const std::optional<KernelHead> head = kernel_head_at(tokens, index);
  has_unread_kernel_ = has_unread_kernel_ || !head || !can_rewrite;
  if (!head) return;
  std::string name(tokens[head->name_start].text);
  if (tokens[head->name_start + 1].text == "(") name += '(';
  const KernelTraits found = read_traits(tokens, *head);
  // An #if may choose between two kernels of one name.
  KernelTraits& traits = kernels_.emplace(name, found).first->second;
  traits.is_guarded = traits.is_guarded && found.is_guarded;
  traits.has_local_memory = traits.has_local_memory || found.has_local_memory;
  traits.has_dynamic_local_memory =
      traits.has_dynamic_local_memory && found.has_dynamic_local_memory;
}

// OpenCL splits a flag at its spaces, so one flag may define several macros.
void Survey::add_flag(const std::string& flag) {
  std::istringstream words(flag);
  for (std::string word; words >> word;) {
    for (const std::string_view start : {"-D", "--define-macro="}) {
      if (word.compare(0, start.size(), start) == 0) word.erase(0, start.size());
    }
    std::replace(word.begin(), word.end(), '=', ' ');
    add("#define " + word + '\n', false);
  }
}

bool Survey::is_portable() const {
  return has_unknown_text_ || std::any_of(identifiers_.begin(), identifiers_.end(), is_reserved);
}

bool Survey::may_use(const std::string& name) const {
  return identifiers_.count(name) != 0 || (has_unknown_text_ && is_reserved(name)) ||
         std::any_of(pasted_starts_.begin(), pasted_starts_.end(),
                     [&](const std::string& start) { return name.rfind(start, 0) == 0; });
}

bool Survey::defines(const std::string& name) const { return definitions_.count(name) != 0; }

bool Survey::needs_kernel_macros() const { return has_unread_kernel_ || has_unknown_text_; }

bool Survey::names_a_kernel_by_macro() const {
  const auto has_kernel_in = [&](const std::set<std::string>& macros) {
    return std::any_of(kernels_.begin(), kernels_.end(),
                       [&](const auto& kernel) { return macros.count(kernel.first) != 0; });
  };
  // A kernel may also share its name with a macro for a number, which must not be expanded.
  return has_kernel_in(naming_macros_) && !has_kernel_in(other_macros_);
}

KernelTraits Survey::traits_of(const std::string& kernel) const {
  const auto found = kernels_.find(kernel);
  return found != kernels_.end() ? found->second : KernelTraits{};
}

std::vector<std::string> Survey::meanings_of(const std::string& name) const {
  std::vector<std::string> meanings{name};
  for (std::size_t next = 0; next < meanings.size(); ++next) {
    const auto [first, last] = aliases_.equal_range(meanings[next]);
    for (auto alias = first; alias != last; ++alias) {
      if (std::find(meanings.begin(), meanings.end(), alias->second) == meanings.end())
        meanings.push_back(alias->second);
    }
  }
  return meanings;
}

}  // namespace gpushim::compute::detail
