// Runs vendor code where its crash or hang cannot reach the caller.
#pragma once

#include <chrono>
#include <string>

#include "fields.hpp"

namespace gpushim::tool {

// A function that a child process can run. Define it at namespace scope: a child need not be a
// fork, so it finds the job by its name, and knows nothing but the job's arguments.
class Job {
 public:
  using Function = Fields (*)(FieldReader& arguments);

  Job(const char* name, Function function);

  [[nodiscard]] const char* name() const { return name_; }

 private:
  const char* name_;
};

// `dropped` is for a job that tries what the user did not choose, where what a library prints would
// only mislead. Otherwise that goes to stderr, so that it never lands in our JSON.
enum class ChildOutput { shown, dropped };

struct Isolation {
  std::chrono::seconds limit;
  ChildOutput output = ChildOutput::shown;
  std::vector<std::string> unset{};  // The environment variables that the child does not get.
};

struct Isolated {
  Fields fields;
  std::string trouble;  // Empty if the job finished.
};

// Runs the job in a child process. This also keeps two vendors' copies of LLVM out of one process.
Isolated isolate(const Job& job, Fields arguments, const Isolation& how);

// Returns only if this process is not such a child.
void run_job_if_child(const std::vector<std::string>& words);

}  // namespace gpushim::tool
