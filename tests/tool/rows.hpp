// Runs gpushim and reads its JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "support/config.hpp"
#include "support/process.hpp"

namespace gpushim::test {

inline Words smoke(const Words& arguments) {
  return Words{config::programs / "gpushim", "smoke"} + arguments;
}
inline Words info(const Words& arguments) {
  return Words{config::programs / "gpushim", "info"} + arguments;
}

inline nlohmann::json rows_of(const std::string& output) {
  return nlohmann::json::parse(output).at("apis");
}

inline Words column(const nlohmann::json& rows, const char* key) {
  Words values;
  for (const auto& row : rows)
    values.push_back(row.at(key).is_null() ? "" : row.at(key).get<std::string>());
  return values;
}

// The row that `gpushim info` gives for one API.
inline nlohmann::json info_row(const std::string& api, const Words& environment) {
  return rows_of(succeed(info({api, "--json"}), environment)).at(0);
}

inline Words causes(const nlohmann::json& row) { return column(row.at("problems"), "cause"); }
inline std::string last_cure(const nlohmann::json& row) {
  const Words cures = column(row.at("problems"), "cure");
  return cures.empty() ? "" : cures.back();
}

}  // namespace gpushim::test
