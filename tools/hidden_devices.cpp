#include "hidden_devices.hpp"

#include <algorithm>
#include <string_view>

#include "messages.hpp"
#include "os/os.hpp"

namespace gpushim::tool {
namespace {

bool is_device_list(std::string_view variable) {
  constexpr std::string_view suffix = "_VISIBLE_DEVICES";
  return variable.size() > suffix.size() &&
         variable.substr(variable.size() - suffix.size()) == suffix;
}

Variables variables_in_force(const Variables& known) {
  Variables found;
  for (const std::string& name : os::variable_names()) {
    if (is_device_list(name) || std::count(known.begin(), known.end(), name) != 0)
      found.push_back(name);
  }
  return found;
}

std::string setting_of(const std::string& variable) {
  return assignment(variable, os::variable(variable).value_or(""));
}

}  // namespace

Problems find_hiding_variables(const Variables& known,
                               const std::function<bool(const Variables&)>& has_device_without) {
  const Variables suspects = variables_in_force(known);
  if (suspects.empty() || !has_device_without(suspects)) return {};
  // A variable is innocent if the devices are still there when it is put back.
  Variables guilty = suspects;
  for (const std::string& variable : suspects) {
    Variables others = guilty;
    others.erase(std::remove(others.begin(), others.end(), variable), others.end());
    if (!others.empty() && has_device_without(others)) guilty = others;
  }
  Problems problems;
  for (const std::string& variable : guilty) {
    problems.push_back({setting_of(variable) + " hides every device.",
                        "Unset " + variable + ", or correct its value."});
  }
  return problems;
}

Problems suspect_hiding_variables(const Variables& known) {
  Problems problems;
  for (const std::string& variable : known) {
    const std::optional<std::string> value = os::variable(variable);
    if (value && (value->empty() ? is_device_list(variable) : value->front() == '-')) {
      problems.push_back({setting_of(variable) + " names no device, and may hide them as well.",
                          "Unset " + variable + "."});
    }
  }
  return problems;
}

}  // namespace gpushim::tool
