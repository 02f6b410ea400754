// Tells when two views have the same declaration, and joins what each knows of it.
#pragma once

#include "model/api.hpp"

namespace gpushim::gen {

// Each key leaves out the parameters' names, and all that take_cxx_details takes.
std::string identity_of(const Declaration& declaration);
std::string identity_of(Type type);

// Takes the default values and the constructors from another sighting of the same type.
void take_cxx_details(Type& known, const Type& sighting);

}  // namespace gpushim::gen
