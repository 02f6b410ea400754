#pragma once

#include "support/config.hpp"
#include "support/process.hpp"

namespace gpushim::test {

// The start of a command that runs under the drop-in SDK of this build, or of a prefix.
inline Words under_sdk(const fs::path& programs = config::programs) {
  return {programs / "gpushim", "sdk", "--"};
}

inline fs::path sdk_folder() {
  return lines_of(succeed({config::programs / "gpushim", "sdk"})).at(0);
}

}  // namespace gpushim::test
