// Starts a program on AMD's runtime and the GPU model.
#pragma once

#include "support/config.hpp"
#include "support/needs.hpp"

namespace gpushim::test {

// The model speaks the interface of exactly this release.
inline fs::path rocm_for_model() { return exact_sdk("rocm-7.2.4"); }

struct ModelResult : Result {
  // For each launch: the kernel, its sizes, and the bytes of each argument in hexadecimal.
  Words dispatches;
};

inline ModelResult run_on_model(const Words& command, const Words& environment = {}) {
  const Words launcher{config::source / "tests/amd_model/with-model", rocm_for_model(),
                       config::programs / "amd_model"};
  Scratch scratch;
  const std::string log = scratch.write("dispatches", "");
  const Result result =
      run(launcher + command, environment + Words{"GPUSHIM_TEST_DISPATCHES=" + log});
  return {result, lines_of(read(log))};
}

}  // namespace gpushim::test
