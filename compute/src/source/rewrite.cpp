#include "rewrite.hpp"

#include <algorithm>

#include "../failure.hpp"
#include "../types.hpp"
#include "prelude.hpp"

namespace gpushim::compute::detail {
namespace {

// Replaces tokens, and leaves the blanks and comments between them as they are.
class Editor {
 public:
  explicit Editor(std::string_view text) : tokens(text), text_(text) {}

  void replace(std::size_t index, std::string replacement) {
    replacements_[index] = std::move(replacement);
  }

  [[nodiscard]] std::string result() const {
    std::string edited;
    std::size_t done = 0;
    for (const auto& [index, replacement] : replacements_) {
      const auto start = static_cast<std::size_t>(tokens[index].text.data() - text_.data());
      edited.append(text_.substr(done, start - done)).append(replacement);
      done = start + tokens[index].text.size();
    }
    return edited.append(text_.substr(done));
  }

  const Tokens tokens;

 private:
  std::string_view text_;
  std::map<std::size_t, std::string> replacements_;
};

void rewrite_head(Editor& editor, std::size_t index, const KernelHead& head,
                  const Program::Options& options, bool has_offsets) {
  const Tokens& tokens = editor.tokens;
  std::string name;
  for (std::size_t part = head.name_start; part < head.name_end; ++part) {
    name += join({tokens[part].text, " "});
  }
  std::set<std::string_view> taken;
  for (std::size_t part = head.parameters; part < head.close; ++part) {
    taken.insert(tokens[part].text);
  }
  // If a macro gives the body, nothing can add the offsets, and so the kernel does not take them.
  has_offsets = has_offsets && tokens[head.close + 1].text == "{";
  const std::string start = ")(const gc_grid_t gc_grid";
  const std::string end = join({has_offsets ? " gc_offsets(" + name + ")" : "",
                                " gc_dynamic_parameter", constant_parameters(options, taken), ")"});
  editor.replace(index, tokens[index].text == "GC_KERNEL" ? "gc_head" : "gc_bounded_head");
  editor.replace(head.parameters, start + ",");
  editor.replace(head.close, head.parameters == head.close ? start + end : end);
  if (has_offsets) editor.replace(head.close + 1, "{ gc_add_offsets(" + name + ")");
}

void rewrite_sizeof(Editor& editor, std::size_t index, const Program::Options& options) {
  const Tokens& tokens = editor.tokens;
  const bool has_brackets = tokens[index + 1].text == "(";
  const std::size_t operand = index + (has_brackets ? 2 : 1);
  const std::string name(tokens[operand].text);
  const std::string_view next = tokens[operand + 1].text;
  const bool is_whole = has_brackets ? next == ")" : next != "[" && next != "." && next != "->";
  if (!is_whole || options.constants.count(name) == 0) return;
  editor.replace(index, "gc_sizeof_" + name);
  if (!has_brackets) editor.replace(operand, "(" + name + ")");
}

// Follows each declaration of local memory with a check of the bytes that its block has so far.
void add_local_memory_checks(Editor& editor) {
  const Tokens& tokens = editor.tokens;
  std::string sum;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].is_one_of({"{", "}", "\n"})) sum.clear();
    if (tokens[index].text != "GC_SHARED" || !tokens[index - 1].is_one_of({";", "{", "\n"}))
      continue;
    std::string members;
    std::size_t end = index + 1;
    for (; !tokens[end].is_one_of({";", "{", "=", "\n", ""}); ++end)
      members += join({tokens[end].text, " "});
    if (tokens[end].text != ";" || members.find('*') < members.find('[')) continue;
    sum += " + sizeof(struct { " + members + "; })";
    editor.replace(end, "; gc_check_local_memory((0" + sum + "))");
  }
}

// Gives a kernel that reads only dimension 0 the faster GC_INSIDE(). A wrong guess costs only time.
void rewrite_inside(Editor& editor, const KernelHead& head) {
  const Tokens& tokens = editor.tokens;
  std::vector<std::size_t> uses;
  for (std::size_t index = head.close; index < tokens.size(); ++index) {
    if (is_kernel_macro(tokens[index].text)) break;
    if (reads_other_dimension_at(tokens, index)) return;
    if (tokens[index].text == "GC_INSIDE" && tokens[index + 1].text == "(" &&
        tokens[index - 1].text != "define") {
      uses.push_back(index);
    }
  }
  for (const std::size_t index : uses) editor.replace(index, "gc_is_inside_line");
}

bool may_be_vector_type(const Survey& survey, std::string_view name) {
  const std::vector<std::string> meanings = survey.meanings_of(std::string(name));
  return std::any_of(meanings.begin(), meanings.end(), [](const std::string& meaning) {
    const auto type = builtin_types().find(meaning);
    return type != builtin_types().end() && is_portable_vector(type->second);
  });
}

bool is_vector_literal_at(const Tokens& tokens, std::size_t index, const Rewriting& how) {
  if (tokens[index].text != "(" || tokens[index + 2].text != ")" || tokens[index + 3].text != "(")
    return false;
  // After a name the brackets hold arguments, unless it is a macro's name and a blank follows.
  const Token before = tokens[index - 1];
  const bool starts_a_macro = tokens[index - 2].text == "define" &&
                              before.text.data() + before.text.size() != tokens[index].text.data();
  if (before.is_identifier() && !starts_an_expression(before) && !starts_a_macro) return false;
  if (!may_be_vector_type(how.survey, tokens[index + 1].text)) return false;
  // With one value it may be a true cast, as in (float4)(pointer)[0].
  const std::size_t first_end = tokens.end_of_item(index + 4);
  return tokens[first_end].text == "," ||
         (how.has_standard_names && !tokens[first_end + 1].is_one_of({"[", "(", ".", "->"}));
}

}  // namespace

std::string rewrite(std::string_view text, const Rewriting& how) {
  Editor editor(text);
  const Tokens& tokens = editor.tokens;
  const bool is_opencl = how.backend == Backend::opencl;
  // In a program with no other dimension, every GC_INSIDE() is the faster one already.
  const bool chooses_inside =
      how.survey.reads_other_dimensions() && !how.survey.defines("GC_INSIDE");
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (const std::optional<KernelHead> head = kernel_head_at(tokens, index)) {
      if (is_opencl) rewrite_head(editor, index, *head, how.options, how.has_offsets);
      if (chooses_inside) rewrite_inside(editor, *head);
    } else if (is_opencl && tokens[index].text == "sizeof") {
      rewrite_sizeof(editor, index, how.options);
    } else if (!is_opencl && is_vector_literal_at(tokens, index, how)) {
      editor.replace(index, " gc_vector<");
      editor.replace(index + 2, ">");
    }
  }
  if (is_opencl) add_local_memory_checks(editor);
  return editor.result();
}

}  // namespace gpushim::compute::detail
