// What a source file declares, according to gcc and not to our scanner.
#pragma once

#include <set>

#include "support/process.hpp"

namespace gpushim::test {

using Names = std::set<std::string>;

// Every name that the source declares as C. The types, fields and enumerators come from the
// debugging information.
Names inventory(const std::string& source, const Words& options);

}  // namespace gpushim::test
