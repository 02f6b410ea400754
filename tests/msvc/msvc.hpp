// Microsoft's compiler under Wine, and the project that the tests build with it.
#pragma once

#include "support/process.hpp"

namespace gpushim::test {

// Each skips the test unless GPUSHIM_TEST_MSVC names a folder of Microsoft's tools.

// Runs cl.exe in the folder.
Result cl(const Words& arguments, const fs::path& folder);

// Builds tests/msvc/project as far as it is out of date, and returns the build's folder.
fs::path built_with_msvc();

}  // namespace gpushim::test
