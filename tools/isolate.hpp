// Runs vendor code where its crash or hang cannot reach the caller.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "fields.hpp"

namespace gpushim::tool {

struct Isolated {
  Fields fields;
  std::string trouble;  // Empty if the job finished.
};

// Runs the job in a child process. This also keeps two vendors' copies of LLVM out of one process.
Isolated isolate(const std::function<Fields()>& job, std::chrono::seconds limit);

// For a job that tries what the user did not choose. What its library prints would only mislead.
void silence_this_process();

}  // namespace gpushim::tool
