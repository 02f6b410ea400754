#pragma once

#include <string>
#include <vector>

namespace gpushim::tool {

// Something that `gpushim info` found wrong. Both texts are whole sentences.
struct Problem {
  enum class Kind { no_device, driver, mismatch, library };

  std::string cause;
  std::string cure{};  // Empty if a later problem of the row has it.
  Kind kind = Kind::no_device;
};

using Problems = std::vector<Problem>;

inline void append(Problems& problems, const Problems& more) {
  problems.insert(problems.end(), more.begin(), more.end());
}

}  // namespace gpushim::tool
