// Compiling and linking against the bindings of this tree.
#pragma once

#include <set>

#include "support/config.hpp"
#include "support/process.hpp"

namespace gpushim::test {

// Every API, and the default binding of each.
inline const Words default_apis = words_of(config::apis);
inline const Words default_bindings = words_of(config::default_bindings);

// Those of release 0.1, which the commands show by default.
inline const Words first_seven{"cuda", "nvrtc", "nvjitlink", "opencl", "hip", "hiprtc", "comgr"};

// Every API but one and those that use its types, since HIP and the CUDA runtime cannot share a
// source file.
Words apis_without(const std::string& api);

inline const Words strict{"-Wall", "-Wextra", "-Wpedantic", "-Werror"};

// The start of a compile command. The family is "gcc" or "clang", and the standard is what -std
// takes. The standard also sets the language of the sources that follow.
Words compiler(const std::string& family, const std::string& standard);

// The include options for <gpushim/...>.
Words our_headers();

// The archives that gpushim::BINDING and gpushim::BINDING_cxx link.
Words shim_archives(const std::string& binding);
Words cxx_archives(const std::string& binding);

// The shared libraries that a file depends on, as readelf lists them: "[libc.so.6]".
Words needed_libraries(const std::string& file);

// The names that nm lists with these options, without their versions.
std::set<std::string> symbols(const Words& nm_arguments);

}  // namespace gpushim::test
