#include "isolate.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <system_error>
#include <thread>

namespace gpushim::tool {
namespace {

constexpr const char* end_mark = "end";

[[noreturn]] void run_child(const std::function<Fields()>& job, std::FILE* answer) noexcept {
  dup2(STDERR_FILENO, STDOUT_FILENO);  // What a library prints must not land in our JSON.
  Fields fields = job();
  fields.emplace_back(end_mark);
  for (const std::string& field : fields) {
    std::fwrite(field.c_str(), 1, std::strlen(field.c_str()) + 1, answer);
  }
  std::fflush(nullptr);
  _exit(0);
}

std::string wait_for(pid_t child, std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) {
      kill(child, SIGKILL);  // Not waited for: a process stuck in a driver may never end.
      return "gave no answer in " + std::to_string(limit.count()) + " s";
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return WIFSIGNALED(status) ? std::string("crashed: ") + strsignal(WTERMSIG(status)) : "";
}

}  // namespace

Isolated isolate(const std::function<Fields()>& job, std::chrono::seconds limit) {
  // The child answers through a file. A pipe would stay open for as long as any process that a
  // driver has started.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> answer(std::tmpfile(), std::fclose);
  std::fflush(nullptr);
  const pid_t child = answer ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) run_child(job, answer.get());

  Isolated result{{}, wait_for(child, limit)};
  if (!result.trouble.empty()) return result;
  std::fseek(answer.get(), 0, SEEK_SET);
  std::string field;
  for (int letter = 0; (letter = std::fgetc(answer.get())) != EOF;) {
    if (letter != '\0') {
      field += static_cast<char>(letter);
    } else {
      result.fields.push_back(field);
      field.clear();
    }
  }
  if (result.fields.empty() || result.fields.back() != end_mark) return {{}, "ended the process"};
  result.fields.pop_back();
  return result;
}

void silence_this_process() {
  const int nowhere = open("/dev/null", O_WRONLY);
  if (nowhere < 0) return;
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

}  // namespace gpushim::tool
