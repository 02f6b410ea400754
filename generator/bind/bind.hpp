// A binding from headers alone, by way of a spec that is made for them.
#pragma once

#include "bind/request.hpp"

namespace gpushim::gen {

// Writes the files, and gives a summary for the user.
std::string bind(BindRequest request);

}  // namespace gpushim::gen
