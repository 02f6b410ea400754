// traced_plugin_host SCENE PLUGIN...: a program without gpushim that loads copies of
// traced_plugin.c.
#ifndef _WIN32
#include <fcntl.h>
#endif
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "system.h"

namespace {

std::vector<const char*> paths;

void do_nothing(void* /*data*/) {}

__attribute__((no_sanitize("undefined"))) void fault(void* nothing) {
  *static_cast<volatile int*>(nothing) = 1;
}

void call(void* plugin, void (*function)(void*) = do_nothing) {
  reinterpret_cast<void (*)(void (*)(void*))>(dlsym(plugin, "call_back"))(function);
}

void* load_and_call(const char* path) {
  void* plugin = dlopen(path, RTLD_NOW);
  call(plugin);
  return plugin;
}

void unload() {
  dlclose(load_and_call(paths[0]));
  std::puts(dlopen(paths[0], RTLD_NOW | RTLD_NOLOAD) == nullptr ? "unloaded" : "still loaded");
}

void reload() {
  for (int count = 0; count < 20; ++count) dlclose(load_and_call(paths[0]));
}

void call_all_at_once() {
  std::vector<std::thread> threads;
  threads.reserve(paths.size());
  for (const char* path : paths) {
    threads.emplace_back([plugin = load_and_call(path)] {
      for (int count = 1; count < 2000; ++count) call(plugin);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

void unload_oldest_first() {
  void* older = load_and_call(paths[0]);
  void* newer = load_and_call(paths[1]);
  dlclose(older);
  dlclose(newer);
  std::puts(std::signal(SIGABRT, SIG_DFL) == SIG_DFL ? "default action" : "a handler is left");
}

#ifndef _WIN32
void count_descriptors_left_by_reloads() {
  const auto count = [] {
    int open = 0;
    for (int descriptor = 0; descriptor < 4096; ++descriptor)
      open += static_cast<int>(fcntl(descriptor, F_GETFD) != -1);
    return open;
  };
  const auto before = count();
  reload();
  std::printf("%d\n", count() - before);
}

sigjmp_buf recovery;

// Survives faults, as a virtual machine does, and prints the mask that its handler ran with.
void recover_from_faults() {
  struct sigaction action{};
  action.sa_handler = [](int) { siglongjmp(recovery, 1); };
  action.sa_flags = SA_NODEFER;
  sigaddset(&action.sa_mask, SIGUSR1);
  sigaction(SIGSEGV, &action, nullptr);
  void* plugin = load_and_call(paths[0]);
  // The jump keeps the handler's mask.
  if (sigsetjmp(recovery, 0) == 0) call(plugin, fault);
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, nullptr, &mask);
  std::printf("SIGUSR1 blocked: %d\n", sigismember(&mask, SIGUSR1));
  std::printf("SIGSEGV blocked: %d\n", sigismember(&mask, SIGSEGV));
  call(plugin);
}
#endif

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> scenes{
#ifndef _WIN32
      {"descriptors", count_descriptors_left_by_reloads},
      {"recover", recover_from_faults},
#endif
      {"unload", unload},
      {"reload", reload},
      {"together", call_all_at_once},
      {"oldest-first", unload_oldest_first},
      {"fault", [] { call(load_and_call(paths[0]), fault); }}};
  paths.assign(argv + 2, argv + argc);
  scenes.find(argv[1])->second();
}
