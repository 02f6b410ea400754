// Builds fake_library.c.
#pragma once

#include "support/process.hpp"

namespace gpushim::test {

// Compiles the fake library into `file`, and returns that path. Its soname is the file's name,
// unless an option gives another. support/answers.hpp names what its functions return.
std::string fake_library(const fs::path& file, const Words& options = {});

// Settings under which no API finds a library, whatever the machine has.
Words no_libraries();

}  // namespace gpushim::test
