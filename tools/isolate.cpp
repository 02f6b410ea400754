#include "isolate.hpp"

#include <map>
#include <sstream>

#include "os/os.hpp"

namespace gpushim::tool {
namespace {

constexpr const char* end_mark = "end";

std::map<std::string, Job::Function>& jobs() {
  static std::map<std::string, Job::Function> all;
  return all;
}

// A compiler's log may hold a NUL, which ends that field.
std::string packed(const Fields& fields) {
  std::string bytes;
  for (const std::string& field : fields) bytes.append(field, 0, field.find('\0')).push_back('\0');
  return bytes;
}

Fields unpacked(const std::string& bytes) {
  Fields fields;
  std::istringstream stream(bytes);
  for (std::string field; std::getline(stream, field, '\0');) fields.push_back(field);
  return fields;
}

// NOLINTNEXTLINE(bugprone-exception-escape): the parent reports that as a crash.
std::string serve(const std::string& request) noexcept {
  FieldReader arguments(unpacked(request));
  const Job::Function function = jobs().at(arguments.text());
  Fields answer = function(arguments);
  answer.emplace_back(end_mark);
  return packed(answer);
}

}  // namespace

Job::Job(const char* name, Function function) : name_(name) { jobs().emplace(name, function); }

Isolated isolate(const Job& job, Fields arguments, const Isolation& how) {
  arguments.insert(arguments.begin(), job.name());
  const os::ChildResult child = os::run_child(
      serve, {packed(arguments), how.unset, how.output == ChildOutput::dropped, how.limit});
  if (!child.trouble.empty()) return {{}, child.trouble};
  Fields fields = unpacked(child.answer);
  if (fields.empty() || fields.back() != end_mark) return {{}, "ended the process"};
  fields.pop_back();
  return {fields, ""};
}

void run_job_if_child(const std::vector<std::string>& words) { os::serve_if_child(serve, words); }

}  // namespace gpushim::tool
