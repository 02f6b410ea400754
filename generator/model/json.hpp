// api.json, the stored form of the model.
#pragma once

#include <string>

#include "model/api.hpp"

namespace gpushim::gen {

inline constexpr int api_format = 1;

// Writes one declaration a line, so that a new SDK makes a diff that can be reviewed.
std::string to_json(const Api& api);

// `origin` names the text in errors.
Api from_json(const std::string& text, const std::string& origin);

}  // namespace gpushim::gen
