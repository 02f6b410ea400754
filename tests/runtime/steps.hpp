// Runs programs/steps.c. Each run is a new process, in which nothing is loaded yet.
#pragma once

#include <gpushim/loader.h>

#include "support/config.hpp"
#include "support/process.hpp"

namespace gpushim::test {

inline std::string steps_text(const Words& words, const Words& environment) {
  return succeed(Words{config::programs / "steps"} + words, environment);
}

inline Words steps(const Words& words, const Words& environment = {}) {
  return lines_of(steps_text(words, environment));
}

inline std::string cause(gpushim_cause value) { return std::to_string(value); }

}  // namespace gpushim::test
