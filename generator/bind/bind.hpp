// A binding from headers alone, by way of a spec that is made for them.
#pragma once

#include "bind/request.hpp"
#include "model/api.hpp"

namespace gpushim::gen {

// Writes the files, and gives a summary for the user.
std::string bind(BindRequest request);

// A line for each thing that the scan could not bind.
std::string unsupported_report(const Api& api);

}  // namespace gpushim::gen
