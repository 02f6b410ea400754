// What a test needs in order to run. Ask outside an assertion: inside one, a skip is a failure.
#pragma once

#include "support/process.hpp"

namespace gpushim::test {

bool is_ci();

// GPUSHIM_TEST_THOROUGH=1 asks for what would take CI too long.
bool is_thorough();

// For hardware, which CI lacks too.
[[noreturn]] void skip(const std::string& reason);

// For what scripts/test provides: skips, but fails when CI=true.
[[noreturn]] void missing(const std::string& reason);

// What a child process needs in order to find the GPU that this one finds.
Words machine_settings();

bool has_nvidia_gpu();

// The folder of an SDK of scripts/sdks.txt.
std::filesystem::path sdk(const std::string& name);

// The folder of that SDK's libraries.
std::filesystem::path libraries_of(const std::string& name);

}  // namespace gpushim::test
