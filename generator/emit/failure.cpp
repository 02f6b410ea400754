// What a function does when its call cannot be made.
#include "base/error.hpp"
#include "emit/emit.hpp"
#include "model/c_syntax.hpp"

namespace gpushim::gen {
namespace {

using Kind = Type::Kind;

std::string store(const Parameter& parameter, const std::string& value) {
  return fmt::format("  if ({0} != nullptr) *{0} = {1};\n", parameter.name, value);
}

bool is_string(const Type& type) {
  return type.kind == Kind::pointer && type.target().name == "char" && type.target().is_const;
}

bool points_to_number(const Binding& binding, const Type& type) {
  return type.kind == Kind::pointer && !type.target().is_const && type.target().name != "void" &&
         binding.resolve(type.target()).kind == Kind::named;
}

// Our names for the codes stand in for the library's own strings.
std::string describe_code(const Binding& binding, const std::string& name, const Type& type,
                          const std::string& status) {
  const auto& parameters = type.parameters;
  const bool returns_it = is_string(type.target()) && parameters.size() == 1;
  if (!returns_it && (parameters.size() != 2 || parameters[1].type.kind != Kind::pointer ||
                      !is_string(parameters[1].type.target()))) {
    throw Error("{} is among error_strings, but does not take a code and give a string", name);
  }
  const std::string text = fmt::format("gpushim::{}::name({})", binding.name(), parameters[0].name);
  if (returns_it) return "  return " + text + ";\n";
  return fmt::format("  if ({0} == nullptr) return {1};\n  *{0} = {2};\n  return {3};\n",
                     parameters[1].name, status, text, binding.spec.failure.success);
}

std::string result(const Binding& binding, const std::string& name, const Type& type,
                   const std::string& status) {
  const FailureSpec& failure = binding.spec.failure;
  const std::string spelling = declare(type, "");
  if (spelling == failure.status) return "  return " + status + ";\n";
  if (const auto value = failure.value_by_type.find(spelling);
      value != failure.value_by_type.end()) {
    return "  return " + value->second + ";\n";
  }
  const Type& resolved = binding.resolve(type);
  if (resolved.name == "void") return "";
  if (is_string(resolved)) return "  return \"\";\n";
  if (resolved.kind == Kind::pointer) return "  return nullptr;\n";
  if (resolved.kind == Kind::struct_ || resolved.kind == Kind::union_) return "  return {};\n";
  throw Error("{} returns {}; give its failure value under [failure.value_by_type]", name,
              spelling);
}

}  // namespace

std::string emit_failure(const Binding& binding, const Declaration& function,
                         const std::string& status) {
  const FailureSpec& failure = binding.spec.failure;
  const Type type = with_parameter_names(function.type);
  if (contains(failure.error_strings, function.name)) {
    return describe_code(binding, function.name, type, status);
  }
  std::string text;
  for (const Parameter& parameter : type.parameters) {
    if (parameter.name == failure.status_parameter) {
      text += store(parameter, status);
    } else if (matches_any(failure.zeroed, function.name) &&
               points_to_number(binding, parameter.type)) {
      text += store(parameter, "0");
    }
  }
  return text + result(binding, function.name, type.target(), status);
}

}  // namespace gpushim::gen
