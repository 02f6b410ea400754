#include "compat/json_sample.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace gpushim::test {
namespace {

// Prose, counts that grow with a binding, and what depends on the machine or the run.
const std::set<std::string> free_values{
    "detail", "device", "dur", "found_by", "functions_in_binding", "message", "pid",
    "reason", "tid",    "ts",  "why"};

void add_keys(const Json& value, const std::string& path, std::set<std::string>& keys) {
  if (!value.is_structured()) return;
  for (const auto& item : value.items()) {
    const std::string inner = path + "/" + (value.is_array() ? "*" : item.key());
    keys.insert(inner);
    add_keys(item.value(), inner, keys);
  }
}

void add_changes(const Json& sample, const Json& now, const std::string& path, Words& changes) {
  const bool is_same_type = std::string(sample.type_name()) == now.type_name();
  if (is_same_type && sample.is_object()) {
    for (const auto& item : sample.items()) {
      const std::string inner = path + "/" + item.key();
      if (now.contains(item.key())) {
        add_changes(item.value(), now[item.key()], inner, changes);
      } else {
        changes.push_back(inner + " is gone");
      }
    }
  } else if (is_same_type && sample.is_array() && sample.size() == now.size()) {
    for (std::size_t index = 0; index < sample.size(); ++index)
      add_changes(sample[index], now[index], path + "/" + std::to_string(index), changes);
  } else if (free_values.contains(path.substr(path.rfind('/') + 1)) ? !is_same_type
                                                                    : sample != now) {
    changes.push_back(path + " was " + sample.dump() + " and is " + now.dump());
  }
}

}  // namespace

Words lost_keys(const Json& sample, const Json& now) {
  std::set<std::string> wanted;
  std::set<std::string> present;
  add_keys(sample, "", wanted);
  add_keys(now, "", present);
  Words lost;
  std::ranges::set_difference(wanted, present, std::back_inserter(lost));
  return lost;
}

Words changed_values(const Json& sample, const Json& now) {
  Words changes;
  add_changes(sample, now, "", changes);
  return changes;
}

}  // namespace gpushim::test
