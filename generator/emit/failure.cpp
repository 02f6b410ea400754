// What a function does when its call cannot be made.
#include <climits>

#include "base/error.hpp"
#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"
#include "model/c_spelling.hpp"

namespace gpushim::gen {
namespace {

std::string store(const Parameter& parameter, const std::string& value) {
  return fmt::format("  if ({0} != nullptr) *{0} = {1};\n", parameter.name, value);
}

bool is_string(const Type& type) {
  return type.kind == Type::Kind::pointer && type.target().name == "char" && type.target().is_const;
}

bool points_to_number(const Binding& binding, const Type& type) {
  return type.kind == Type::Kind::pointer && !type.target().is_const &&
         type.target().name != "void" && binding.resolve(type.target()).kind == Type::Kind::named;
}

// Our names for the codes stand in for the library's own strings.
std::string describe_code(const Binding& binding, const std::string& name, const Type& type,
                          const std::string& status) {
  const auto& parameters = type.parameters;
  const bool returns_it = is_string(type.target()) && parameters.size() == 1;
  if (!returns_it && (parameters.size() != 2 || parameters[1].type.kind != Type::Kind::pointer ||
                      !is_string(parameters[1].type.target()))) {
    throw Error("{} is among error_strings, but does not take a code and give a string", name);
  }
  const std::string text = fmt::format("gpushim::{}::name({})", binding.name(), parameters[0].name);
  if (returns_it) return "  return " + text + ";\n";
  return fmt::format("  if ({0} == nullptr) return {1};\n  *{0} = {2};\n  return {3};\n",
                     parameters[1].name, status, text, binding.spec.failure.success);
}

// The bits of an integer type, with 1 for bool. 0 for any other type.
int width_of(const Type& type) {
  if (type.kind == Type::Kind::enum_)
    return type.layout ? static_cast<int>(type.layout->size) * CHAR_BIT : 32;
  static const std::vector<std::pair<std::string, int>> widths{
      {"bool", 1}, {"char", 8}, {"short", 16}, {"int", 32}, {"long", 64}};
  for (const auto& [name, bits] : widths) {
    if (type.kind == Type::Kind::named && (type.name == name || type.name.ends_with(" " + name)))
      return bits;
  }
  return 0;
}

std::string without_sign(const std::string& text) {
  return text.substr(text.starts_with('-') ? 1 : 0);
}

const ForeignValue* foreign_value(const Binding& binding, const std::string& name) {
  const auto found = binding.api.foreign_values.find(name);
  return found != binding.api.foreign_values.end() ? &found->second : nullptr;
}

std::optional<std::int64_t> number_in(const Binding& binding, const std::string& text) {
  const std::string name = without_sign(text);
  const ForeignValue* foreign = foreign_value(binding, name);
  if (const auto known = foreign != nullptr ? foreign->number : binding.index().value_of(name))
    return name != text && *known != INT64_MIN ? -*known : *known;
  char* end = nullptr;
  const long long number = std::strtoll(text.c_str(), &end, 0);
  return end != text.c_str() && *end == '\0' ? std::optional<std::int64_t>(number) : std::nullopt;
}

// An enumerator is for its own enumeration, if any function returns that. Otherwise the value is
// for any integer that holds it: cut short, it could mean success.
bool suits(const Binding& binding, const std::string& value, const Type& result) {
  const Type& type = binding.resolve_result(result);
  const std::optional<std::int64_t> number = number_in(binding, value);
  if (!number && !binding.index().macros.contains(without_sign(value)) &&
      foreign_value(binding, without_sign(value)) == nullptr)
    throw Error(
        "the failure value {} is not a whole number or a constant; give it for a type, as in "
        "TYPE={}",
        value, value);
  if (const Type* enumeration = binding.returned_enumeration_with(value))
    return &type == enumeration;
  if (const ForeignValue* foreign = foreign_value(binding, value);
      foreign != nullptr && !foreign->result_types.empty())
    return contains(foreign->result_types, c_spelling(result));
  const int bits = width_of(type);
  if (bits <= 1) return bits == 1 && number == 0;
  if (!number || bits == 64) return bits >= 32;
  return *number >= -(std::int64_t{1} << (bits - 1)) && *number < (std::int64_t{1} << bits);
}

// By its own name before any glob.
const std::string* value_for_function(const FailureSpec& failure, const std::string& name) {
  const auto& values = failure.value_by_function;
  if (values.contains(name)) return &values.at(name);
  for (const auto& [glob, value] : values) {
    if (matches_any({glob}, name)) return &value;
  }
  return nullptr;
}

const std::string* value_for_type(const FailureSpec& failure, const std::string& spelling) {
  for (const auto& [name, value] : failure.value_by_type) {
    if (replace_all(name, " ", "") == replace_all(spelling, " ", "")) return &value;
  }
  return nullptr;
}

// A record with constructors may not be made from {}, but a union that holds it can be.
std::string zeroed_value(const Binding& binding, const Type& type) {
  bool has_constructors = false;
  for (const std::string& name : binding.index().reach(type)) {
    const auto found = binding.index().types.find(name);
    if (found == binding.index().types.end()) continue;
    walk(*found->second, [&](const Type& inner) {
      has_constructors =
          has_constructors || inner.lacks_constructors || !inner.constructors.empty();
    });
  }
  if (!has_constructors || !binding.resolve(type).is_tag()) return "{}";
  return fmt::format(
      "[] {{ union {{ char bytes[sizeof({0})]; {0} value; }} zeros{{}}; return zeros.value; }}()",
      declare(type, ""));
}

// The expression to return, which is empty for void. None if the spec does not give one.
std::optional<std::string> failure_value(const Binding& binding, const Declaration& function,
                                         const std::string& status) {
  const FailureSpec& failure = binding.spec.failure;
  const Type& type = function.type.target();
  const std::string spelling = declare(type, "");
  const Type& resolved = binding.resolve_result(type);
  const bool is_void = resolved.kind == Type::Kind::named && resolved.name == "void";
  const auto converted = [&](const std::string& value) {
    if (is_void) return std::string();
    return value == "{}" ? zeroed_value(binding, type) : fmt::format("({})({})", spelling, value);
  };
  if (function.never_returns) return std::nullopt;
  if (const std::string* named = value_for_function(failure, function.name))
    return converted(*named);
  if (spelling == failure.status) return status;
  if (const std::string* named = value_for_type(failure, spelling)) return converted(*named);
  if (binding.starts_with_status(type)) {
    return fmt::format("[] {{ {} result{{}}; result.{} = {}; return result; }}()", spelling,
                       resolved.fields.front().name, status);
  }
  if (failure.status.empty() && failure.value.empty()) return std::nullopt;
  if (!failure.value.empty() && suits(binding, failure.value, type))
    return converted(failure.value);
  if (is_void) return "";
  if (is_string(resolved)) return "\"\"";
  if (resolved.kind == Type::Kind::pointer || resolved.name == "void *") return "nullptr";
  if (failure.status.empty()) return std::nullopt;
  if (resolved.kind == Type::Kind::struct_ || resolved.kind == Type::Kind::union_)
    return converted("{}");
  throw Error(
      "{0} returns {1}; give its failure value under [failure.value_by_type]. For zero, add these "
      "lines to the spec:\n\n[failure.value_by_type]\n\"{1}\" = \"{{}}\"",
      function.name, spelling);
}

std::string result(const Binding& binding, const Declaration& function, const std::string& status) {
  if (const auto value = failure_value(binding, function, status))
    return value->empty() ? "" : "  return " + *value + ";\n";
  const bool may_go_on =
      binding.resolve_result(function.type.target()).name == "void" && !function.never_returns;
  return fmt::format("  gpushim::detail::give_up{}(*gpushim_lib_{}());\n",
                     may_go_on ? "_unless_handled" : "", binding.name());
}

}  // namespace

bool has_no_failure_value(const Binding& binding, const Declaration& function) {
  return !failure_value(binding, function, "status");
}

std::string emit_failure(const Binding& binding, const Declaration& function,
                         const std::string& status) {
  const FailureSpec& failure = binding.spec.failure;
  const Type type = with_parameter_names(function.type);
  if (contains(failure.error_strings, function.name)) {
    return describe_code(binding, function.name, type, status);
  }
  std::string text;
  if (matches_any(failure.registrations, function.name))
    text = fmt::format("  gpushim::detail::stop_searching(*gpushim_lib_{}());\n", binding.name());
  for (const Parameter& parameter : type.parameters) {
    if (parameter.name == failure.status_parameter) {
      text += store(parameter, status);
    } else if (matches_any(failure.zeroed, function.name) &&
               points_to_number(binding, parameter.type)) {
      text += store(parameter, "0");
    }
  }
  return text + result(binding, function, status);
}

}  // namespace gpushim::gen
