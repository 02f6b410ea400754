#include "kernel_text.hpp"

namespace gpushim::compute::detail {
namespace {

bool is_id_macro(const Token& token) {
  return token.is_one_of({"GC_GLOBAL_ID", "GC_LOCAL_ID", "GC_GROUP_ID", "GC_GLOBAL_SIZE",
                          "GC_LOCAL_SIZE", "GC_GROUP_COUNT", "GC_INDEX"});
}

// Whether an #if that starts or ends elsewhere chooses among these tokens.
bool is_split_by_condition(const Tokens& tokens, std::size_t start, std::size_t end) {
  int depth = 0;
  for (std::size_t index = start; index < end; ++index) {
    if (tokens[index - 1].text != "#") continue;
    if (depth == 0 && tokens[index].is_one_of({"else", "elif", "endif"})) return true;
    if (tokens[index].is_one_of({"if", "ifdef", "ifndef"})) ++depth;
    if (tokens[index].text == "endif") --depth;
  }
  return depth != 0;
}

// Whether the token may be part of a read, a write or a call, and not only of computing an index.
bool may_touch_memory(const Tokens& tokens, std::size_t index) {
  const Token before = tokens[index - 1];
  const std::string_view text = tokens[index].text;
  if (text == "(") return before.is_identifier() && !is_id_macro(before);
  if (text == "*") return !before.is_identifier() && before.text != ")";
  // A statement of one word is a macro.
  if (text == ";") return tokens[index - 2].is_one_of({";", "{"});
  return tokens[index].is_one_of({"[", "{", "->"});
}

// Whether the statement at `start` is `if (!GC_INSIDE()) return;`, or is an `if (GC_INSIDE())` that
// lasts to the end of the body.
bool is_guard(const Tokens& tokens, std::size_t start, std::size_t end) {
  if (tokens.match(start, {"if", "(", "!", "GC_INSIDE", "(", ")", ")"})) {
    return tokens[start + 7].text == "return" || tokens.match(start + 7, {"{", "return"});
  }
  const std::size_t statement = tokens.closing(start + 1) + 1;
  if (!tokens.match(start, {"if", "(", "GC_INSIDE", "(", ")"}) ||
      !tokens[start + 5].is_one_of({")", "&"}) || tokens.has_any(start, statement, {"|", "?"})) {
    return false;
  }
  return tokens[statement].text == "{" ? tokens.closing(statement) + 1 == end
                                       : !tokens.has_any(statement, end - 1, {";"});
}

bool is_guarded_body(const Tokens& tokens, std::size_t start, std::size_t end) {
  if (tokens.has_any(start, end,
                     {"\n", "GC_BARRIER", "GC_LOCAL_SIZE", "GC_SUBGROUP_SIZE", "GC_SHUFFLE",
                      "GC_SHUFFLE_UP", "GC_SHUFFLE_DOWN", "GC_SHUFFLE_XOR"})) {
    return false;
  }
  while (start < end && tokens[start].text != "if" && !may_touch_memory(tokens, start)) ++start;
  return start < end && is_guard(tokens, start, end);
}

}  // namespace

bool is_kernel_macro(std::string_view name) {
  return name == "GC_KERNEL" || name == "GC_BOUNDED_KERNEL";
}

std::optional<KernelHead> kernel_head_at(const Tokens& tokens, std::size_t index) {
  if (!is_kernel_macro(tokens[index].text) || tokens[index + 1].text != "(" ||
      tokens.is_macro_name(index)) {
    return std::nullopt;
  }
  const std::size_t name_end = tokens.end_of_item(index + 2);
  KernelHead head{index + 2, name_end, name_end, tokens.closing(index + 1)};
  if (tokens[index].text != "GC_KERNEL") head.parameters = tokens.end_of_item(name_end + 1);
  // Before the parameters, the end of a directive means that an #if chooses the commas.
  if (tokens[head.close].text != ")" || head.parameters > head.close ||
      tokens.has_any(index, head.parameters, {"__VA_ARGS__", "\n"}) ||
      is_split_by_condition(tokens, index, head.close)) {
    return std::nullopt;
  }
  return head;
}

KernelTraits read_traits(const Tokens& tokens, const KernelHead& head) {
  const std::size_t open = head.close + 1;
  if (tokens[open].text != "{") return {};
  const std::size_t end = tokens.closing(open);
  return {is_guarded_body(tokens, open + 1, end), tokens.has_any(open, end, {"GC_SHARED"}),
          tokens.has_any(open, end, {"GC_SHARED_DYNAMIC"})};
}

bool reads_other_dimension_at(const Tokens& tokens, std::size_t index) {
  return is_id_macro(tokens[index]) && tokens[index + 2].text != "0";
}

}  // namespace gpushim::compute::detail
