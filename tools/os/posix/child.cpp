// A child is a fork.
#ifndef _WIN32
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <cstring>
#include <memory>
#include <system_error>
#include <thread>

#include "../os.hpp"

namespace gpushim::tool::os {
namespace {

void silence_this_process() {
  const int nowhere = open("/dev/null", O_WRONLY);
  if (nowhere < 0) return;
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

[[noreturn]] void serve(Server server, const ChildTask& task, std::FILE* answer) noexcept {
  dup2(STDERR_FILENO, STDOUT_FILENO);
  if (task.is_quiet) silence_this_process();
  for (const std::string& name : task.unset) unset_variable(name);
  write(answer, server(task.request));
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

ChildResult run_child(Server server, const ChildTask& task) {
  // The child answers through a file. A pipe would stay open for as long as any process that a
  // driver has started.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> answer(std::tmpfile(), std::fclose);
  std::fflush(nullptr);
  const pid_t child = answer ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) serve(server, task, answer.get());

  ChildResult result{"", wait_for(child, task.limit)};
  if (!result.trouble.empty()) return result;
  std::fseek(answer.get(), 0, SEEK_SET);
  for (int letter = 0; (letter = std::fgetc(answer.get())) != EOF;)
    result.answer += static_cast<char>(letter);
  return result;
}

void serve_if_child(Server /*server*/, const Words& /*arguments*/) {}

}  // namespace gpushim::tool::os
#endif
