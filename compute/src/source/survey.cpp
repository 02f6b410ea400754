#include "survey.hpp"

#include <algorithm>
#include <sstream>

namespace gpushim::compute::detail {
namespace {

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

bool is_reserved(std::string_view name) { return is_one_of(name.substr(0, 3), {"GC_", "gc_"}); }

bool is_macro_name(const Tokens& tokens, std::size_t index) {
  return tokens[index - 1].text == "define" && tokens[index - 2].text == "#";
}

bool mentions(const Tokens& tokens, std::size_t start, std::size_t end, std::string_view text) {
  for (std::size_t index = start; index < end; ++index) {
    if (tokens[index].text == text) return true;
  }
  return false;
}

// Whether the identifier follows a type, as in `float clamp(` or `typedef unsigned uint32_t;`.
bool is_declared_at(const Tokens& tokens, std::size_t index) {
  const Token before = tokens[index - 1];
  const std::string_view after = tokens[index + 1].text;
  if (before.text == "}") return after == ";";
  return before.is_identifier() && !starts_an_expression(before) &&
         !is_macro_name(tokens, index - 1) && !is_one_of(before.text, {"if", "elif"}) &&
         is_one_of(after, {"(", ";", "=", "[", "{"});
}

// Whether a storage keyword starts a variable, not a function or a static constant.
bool is_variable_at(const Tokens& tokens, std::size_t index) {
  const std::string_view keyword = tokens[index].text;
  if (!is_one_of(keyword, {"__device__", "__constant__", "__managed__", "static"})) return false;
  for (std::size_t next = index + 1; next < tokens.size(); ++next) {
    const std::string_view text = tokens[next].text;
    if (is_one_of(text, {"__align__", "__attribute__", "alignas"})) {
      next = tokens.closing(next + 1);
    } else if (is_one_of(text, {"(", "operator", "constexpr", "__shared__", "GC_SHARED"}) ||
               (keyword == "static" && text == "const")) {
      return false;
    } else if (is_one_of(text, {";", "=", "[", "{", "\n"})) {
      return true;
    }
  }
  return true;
}

}  // namespace

bool starts_an_expression(const Token& token) {
  return is_one_of(token.text, {"return", "else", "do", "case"});
}

bool is_kernel_macro(std::string_view name) {
  return name == "GC_KERNEL" || name == "GC_BOUNDED_KERNEL";
}

std::optional<KernelHead> kernel_head_at(const Tokens& tokens, std::size_t index) {
  if (!is_kernel_macro(tokens[index].text) || tokens[index + 1].text != "(" ||
      is_macro_name(tokens, index)) {
    return std::nullopt;
  }
  const std::size_t name_end = tokens.end_of_item(index + 2);
  KernelHead head{index + 2, name_end, name_end, tokens.closing(index + 1)};
  if (tokens[index].text != "GC_KERNEL") head.parameters = tokens.end_of_item(name_end + 1);
  // The end of a directive means that an #if chooses the commas.
  if (tokens[head.close].text != ")" || head.parameters > head.close ||
      mentions(tokens, index, head.parameters, "__VA_ARGS__") ||
      mentions(tokens, index, head.parameters, "\n")) {
    return std::nullopt;
  }
  return head;
}

bool reads_other_dimension_at(const Tokens& tokens, std::size_t index) {
  return is_one_of(tokens[index].text,
                   {"GC_GLOBAL_ID", "GC_LOCAL_ID", "GC_GROUP_ID", "GC_GLOBAL_SIZE", "GC_LOCAL_SIZE",
                    "GC_GROUP_COUNT", "GC_INDEX"}) &&
         tokens[index + 2].text != "0";
}

void Survey::add(std::string_view text, bool can_rewrite) {
  const Tokens tokens(text);
  int depth = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Token token = tokens[index];
    if (!token.is_in_directive && is_one_of(token.text, {"(", "{"})) ++depth;
    if (!token.is_in_directive && is_one_of(token.text, {")", "}"})) --depth;
    if (!token.is_identifier()) continue;
    identifiers_.emplace(token.text);
    if (tokens[index + 1].text == "##") pasted_starts_.emplace(token.text);
    if (is_macro_name(tokens, index)) add_macro(tokens, index);
    if ((depth == 0 || token.is_in_directive) && is_declared_at(tokens, index)) {
      definitions_.emplace(token.text);
    }
    if (tokens[index - 2].text == "typedef") aliases_.emplace(token.text, tokens[index - 1].text);
    if (is_kernel_macro(token.text)) add_kernel(tokens, index, can_rewrite);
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
  }
}

void Survey::add_kernel(const Tokens& tokens, std::size_t index, bool can_rewrite) {
  const std::optional<KernelHead> head = kernel_head_at(tokens, index);
  has_unread_kernel_ = has_unread_kernel_ || !head || !can_rewrite;
  if (!head) return;
  std::string name(tokens[head->name_start].text);
  if (tokens[head->name_start + 1].text == "(") name += '(';
  const std::size_t body = head->close + 1;
  const std::size_t end = tokens[body].text == "{" ? tokens.closing(body) : body;
  const KernelTraits found{mentions(tokens, body, end, "GC_INSIDE"),
                           mentions(tokens, body, end, "GC_SHARED_DYNAMIC")};
  // An #if may choose between two kernels of one name.
  KernelTraits& traits = kernels_.emplace(name, found).first->second;
  traits.checks_inside = traits.checks_inside && found.checks_inside;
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
  return std::any_of(kernels_.begin(), kernels_.end(),
                     [&](const auto& kernel) { return naming_macros_.count(kernel.first) != 0; });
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
