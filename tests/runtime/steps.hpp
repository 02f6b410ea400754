// Runs programs/steps.c. Each run is a new process, in which nothing is loaded yet.
#pragma once

#include <gpushim/loader.h>

#include "support/config.hpp"
#include "support/needs.hpp"
#include "support/process.hpp"

namespace gpushim::test {

inline std::string steps_text(const Words& words, const Words& environment) {
  return succeed(Words{config::programs / "steps"} + words, environment);
}

inline Words steps(const Words& words, const Words& environment = {}) {
  return lines_of(steps_text(words, environment));
}

inline Words older_steps(const Words& words, const Words& environment = {}) {
  return lines_of(succeed(Words{config::programs / "older_steps"} + words, environment));
}

inline std::string cause(gpushim_cause value) { return std::to_string(value); }

// For a test of the later steps of the search, which a library of the machine's own would end.
inline void require_not_installed(const std::string& api) {
  if (steps({api, "load", "status"}).back() != cause(GPUSHIM_NOT_INSTALLED))
    skip("this machine has a library of " + api);
}

}  // namespace gpushim::test
