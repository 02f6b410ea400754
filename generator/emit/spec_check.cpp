// Checks that the headers have the names that a spec uses. Without this, a misspelt name would show
// only when the binding is compiled, or never.
#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

void check_named_functions(const Binding& binding) {
  if (binding.is_older_than_default()) return;
  const FailureSpec& failure = binding.spec.failure;
  Strings special;
  for (const auto& entry : failure.no_library_by_function) special.push_back(entry.first);
  for (const auto& entry : failure.value_by_function) special.push_back(entry.first);
  if (binding.spec.platforms) {
    for (const auto& entry : binding.spec.platforms->since) special.push_back(entry.first);
  }
  for (const Strings& names : {failure.zeroed, failure.error_strings, failure.registrations,
                               special, binding.spec.library.basic_symbols}) {
    for (const std::string& pattern : names) {
      const std::string name = binding.with_version(pattern);
      // A glob may match nothing, for a function that only some SDKs have.
      const auto was_left_out = [&](const Omission& omission) {
        return omission.name == name ||
               (binding.spec.library.last_minor &&
                omission.name.starts_with(name.substr(0, name.rfind('_'))));
      };
      if (is_identifier(name) && std::ranges::count(binding.symbols(), name, &Symbol::name) == 0 &&
          std::ranges::none_of(binding.api.omissions, was_left_out)) {
        throw Error("the spec names the function {}, which the headers do not declare", pattern);
      }
    }
  }
}

void check_named_codes(const Binding& binding) {
  const FailureSpec& failure = binding.spec.failure;
  Strings codes{failure.success, failure.no_library, failure.no_function, failure.value};
  for (const auto* values :
       {&failure.value_by_type, &failure.value_by_function, &failure.no_library_by_function}) {
    for (const auto& entry : *values) codes.push_back(entry.second);
  }
  for (const std::string& code : codes) {
    if (code.find_first_of(";{}\r\n") != std::string::npos && !code.starts_with('"') &&
        code != "{}")
      throw Error("the failure value \"{}\" is not an expression", escape(code));
    if (is_identifier(code) && !binding.index().macros.contains(code) &&
        !binding.index().enumerators.contains(code) && !binding.api.foreign_values.contains(code) &&
        !contains(Strings{"NULL", "nullptr", "false", "true"}, code)) {
      throw Error("the failure value {} is not a macro or an enumerator of the headers", code);
    }
  }
}

// A spec with status codes is not checked, because it serves many SDKs and some may lack a type.
void check_named_types(const Binding& binding) {
  if (!binding.spec.failure.status.empty()) return;
  for (const auto& entry : binding.spec.failure.value_by_type) {
    const auto returns_it = [&](const Symbol& symbol) {
      return replace_all(declare(symbol.function->type.target(), ""), " ", "") ==
             replace_all(entry.first, " ", "");
    };
    if (std::ranges::none_of(binding.symbols(), returns_it))
      throw Error(
          "there is a failure value for {}, but no function is called that or returns that type",
          entry.first);
  }
}

}  // namespace

void check_spec_against_api(const Binding& binding) {
  check_named_functions(binding);
  check_named_codes(binding);
  check_named_types(binding);
}

}  // namespace gpushim::gen
