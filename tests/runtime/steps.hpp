// Runs programs/steps.c. Each run is a new process, in which nothing is loaded yet.
#pragma once

#include <gpushim/loader.h>

#include "support/config.hpp"
#include "support/needs.hpp"
#include "support/target.hpp"

namespace gpushim::test {

// The first word is the API, and each other word is a step, which prints one line.
inline std::string steps_text(const Words& words, const Words& environment) {
  return target().succeed(Words{target().programs / "steps"} + words, environment);
}

inline Words steps(const Words& words, const Words& environment = {}) {
  return lines_of(steps_text(words, environment));
}

// The same, with the binding of the older major.
inline Words older_steps(const Words& words, const Words& environment = {}) {
  return lines_of(target().succeed(Words{target().programs / "older_steps"} + words, environment));
}

// Where a conda prefix has its libraries.
inline std::string conda_libraries() { return target().is_windows() ? "Library/bin" : "lib"; }

// What the steps "path" and "error" print when there is no library, and no error.
inline const std::string no_path = "none";
inline const std::string no_error;

// What the system's loader says of a fake that was built with NEEDS_A_SYMBOL.
inline std::string absent_function() {
  return target().is_musl() ? "absent_function: symbol not found"
                            : "undefined symbol: absent_function";
}

// What the step "status" prints for this cause.
inline std::string cause(gpushim_cause value) { return std::to_string(value); }

// The start of a command that runs in a private mount namespace, where the test's own file or
// folder `ours` is mounted over the machine's.
inline Words with_mount(const std::string& ours, const std::string& machines) {
  const Words mounting{"unshare", "--map-root-user",
                       "--mount", "sh",
                       "-c",      R"(mount --bind "$0" "$1" && shift && exec "$@")",
                       ours,      machines};
  if (run(mounting + Words{"true"}).status != 0) skip("a test cannot have mounts of its own here");
  return mounting;
}

inline Words steps_with(const std::string& ours, const std::string& machines) {
  return with_mount(ours, machines) + Words{target().programs / "steps"};
}

inline void skip_on_musl(const std::string& reason) {
  if (target().is_musl()) skip("musl " + reason);
}

// Skips a test of the later steps of the search if the machine has its own copy of the library,
// because the search would stop at that copy. Wine never sees the machine's libraries.
inline void require_not_installed(const std::string& library) {
  if (!target().is_windows() && has_system_library(library)) skip("this machine has " + library);
}

}  // namespace gpushim::test
