// Runs programs/steps.c. Each run is a new process, in which nothing is loaded yet.
#pragma once

#include <gpushim/loader.h>

#include "support/config.hpp"
#include "support/needs.hpp"
#include "support/target.hpp"

namespace gpushim::test {

inline std::string steps_text(const Words& words, const Words& environment) {
  return target().succeed(Words{target().programs / "steps"} + words, environment);
}

inline Words steps(const Words& words, const Words& environment = {}) {
  return lines_of(steps_text(words, environment));
}

inline Words older_steps(const Words& words, const Words& environment = {}) {
  return lines_of(target().succeed(Words{target().programs / "older_steps"} + words, environment));
}

// Where a conda prefix has its libraries.
inline std::string conda_libraries() { return target().is_windows() ? "Library/bin" : "lib"; }

inline std::string cause(gpushim_cause value) { return std::to_string(value); }

// The command that runs steps with a file or folder of the test's in the place of the machine's.
inline Words steps_with(const std::string& ours, const std::string& machines) {
  Words command{"unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                R"(mount --bind "$0" "$1" && shift && exec "$@")",
                ours,
                machines,
                config::programs / "steps"};
  if (run(command).status != 0) skip("a test cannot have mounts of its own here");
  return command;
}

// For a test of the later steps of the search, which a library of the machine's own would end.
inline void require_not_installed(const std::string& api) {
  if (steps({api, "load", "status"}).back() != cause(GPUSHIM_NOT_INSTALLED))
    skip("this machine has a library of " + api);
}

}  // namespace gpushim::test
