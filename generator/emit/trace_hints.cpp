#include "emit/trace_hints.hpp"

#include "emit/c_syntax.hpp"

namespace gpushim::gen {
namespace {

bool mentions(const std::string& name, std::initializer_list<std::string_view> words) {
  const std::string small = lower(name);
  return std::ranges::any_of(
      words, [&](std::string_view word) { return small.find(word) != std::string::npos; });
}

// A foreign typedef may be one too.
bool may_be_integer(const Binding& binding, const Type& type) {
  const Type& resolved = binding.resolve(type);
  return resolved.kind == Type::Kind::named &&
         !contains(Strings{"float", "double", "bool", "va_list"}, resolved.name);
}

bool suggests_a_length(const Parameter& parameter) {
  return mentions(parameter.name, {"len", "size", "byte", "count"}) || parameter.name == "n" ||
         parameter.type.name.ends_with("size_t");
}

}  // namespace

bool is_c_string(const Binding& binding, const Type& type) {
  const Type& resolved = binding.resolve(type);
  return resolved.kind == Type::Kind::pointer && resolved.target().is_const &&
         binding.resolve(resolved.target()).name == "char";
}

bool is_terminated_string(const Binding& binding, const Type& function, std::size_t parameter) {
  const auto& all = function.parameters;
  const std::string& name = all.at(parameter).name;
  if (!is_c_string(binding, all[parameter].type) || mentions(name, {"buf", "byte", "data", "blob"}))
    return false;
  const bool is_named_as_text =
      mentions(name, {"name", "path", "file", "symbol", "option", "source", "src", "mode"});
  for (std::size_t other = 0; other < all.size(); ++other) {
    if (!may_be_integer(binding, all[other].type)) continue;
    const bool is_next_to_it = other + 1 == parameter || other == parameter + 1;
    if (is_next_to_it ? suggests_a_length(all[other]) || !is_named_as_text
                      : suggests_a_length(all[other]) && !is_named_as_text)
      return false;
  }
  return true;
}

bool is_input_list(const Binding& binding, const Parameter& parameter) {
  return declare(parameter.type, "") == "void **" &&
         contains(binding.spec.trace.input_lists, parameter.name);
}

bool holds_bits(const Type& type, const std::string& name) {
  return type.kind == Type::Kind::named &&
         mentions(type.name + " " + name, {"ptr", "address", "flag", "mask"});
}

const char* verdict_on(const Binding& binding, const Declaration& function) {
  const FailureSpec& failure = binding.spec.failure;
  const Type& result = function.type.target();
  const Type& resolved = binding.resolve_result(result);
  if (declare(result, "") == failure.status || binding.starts_with_status(result))
    return "unless_success";
  if (resolved.kind == Type::Kind::pointer || resolved.name == "void *") return "if_null";
  // Where the failure value is a positive enumerator, the enumeration is one of codes that start at
  // 0.
  const bool is_code = &resolved == binding.returned_enumeration_with(failure.value);
  if (is_code && binding.index().value_of(failure.value) > 0) return "if_not_zero";
  return resolved.kind == Type::Kind::enum_ ||
                 contains(Strings{"short", "int", "long", "long long"}, resolved.name)
             ? "if_negative"
             : "none";
}

}  // namespace gpushim::gen
