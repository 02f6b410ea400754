// Builds fake_library.c.
#pragma once

#include "support/process.hpp"

namespace gpushim::test {

// Its soname is the file's name, unless an option gives another. Gives the path.
std::string fake_library(const fs::path& file, const Words& options = {});

// Settings under which no API finds a library, whatever the machine has.
Words no_libraries();

}  // namespace gpushim::test
