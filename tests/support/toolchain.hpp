// Compiling and linking against the bindings of this tree.
#pragma once

#include <set>

#include "support/process.hpp"

namespace gpushim::test {

inline const Words default_apis{"cuda", "nvrtc", "nvjitlink", "opencl", "hip", "hiprtc", "comgr"};
inline const Words strict{"-Wall", "-Wextra", "-Wpedantic", "-Werror"};

// The family is "gcc" or "clang"; the standard is as -std takes it. Sources follow in its language.
Words compiler(const std::string& family, const std::string& standard);

// The include options for <gpushim/...>.
Words our_headers();

// The archives that gpushim::BINDING and gpushim::BINDING_cxx link.
Words shim_archives(const std::string& binding);
Words cxx_archives(const std::string& binding);

// As readelf lists them: "[libc.so.6]".
Words needed_libraries(const std::string& file);

// The names that nm lists with these options, without their versions.
std::set<std::string> symbols(const Words& nm_arguments);

}  // namespace gpushim::test
