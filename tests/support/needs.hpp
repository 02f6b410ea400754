// What a test needs in order to run.
//
// Never let gpushim's own answer decide a skip: a fault in gpushim would then skip the tests that
// should find it. Call these outside assertions, because Catch2 counts a skip inside one as a
// failure.
#pragma once

#include "support/process.hpp"

namespace gpushim::test {

bool is_ci();

// GPUSHIM_TEST_THOROUGH=1 asks for what would take CI too long.
bool is_thorough();

// Skips the test. Use it for what CI may lack too, such as a GPU.
[[noreturn]] void skip(const std::string& reason);

// Skips the test, but fails it when CI=true. Use it for what scripts/test installs.
[[noreturn]] void missing(const std::string& reason);

// What a child process needs in order to find the GPU that this one finds.
Words machine_settings();

bool has_nvidia_gpu();

// Whether the machine has a library whose file name starts with `name`, in the system loader's
// cache or in a usual folder.
bool has_system_library(const std::string& name);

// The folder of an SDK of scripts/sdks.txt. If Debian has dropped the pinned version, the folder
// holds a stand-in of the same major. If Debian has none either, this skips, even in CI.
std::filesystem::path sdk(const std::string& name);

// The same, for a test that needs the very version that is pinned. It skips on a stand-in.
std::filesystem::path exact_sdk(const std::string& name);

// The folder of that SDK's libraries.
std::filesystem::path libraries_of(const std::string& name);

}  // namespace gpushim::test
