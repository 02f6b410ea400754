// hazards NAME [PATH...]: puts the CUDA binding through one hazard, and prints what came of it.
// It is linked with -rdynamic, so that a library's constructor can call it back.
#include <gpushim/cuda.hpp>

#ifndef _WIN32
#include <sys/wait.h>
#endif
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <functional>
#include <map>
#include <thread>
#include <vector>

#include "../../support/fake_library.h"
#include "system.h"

namespace {

namespace cu = gpushim::cuda;

constexpr int thread_count = 64;
void (*during_construction)() = nullptr;
std::atomic<int> stage{0};
char** paths = nullptr;

void wait_for_stage(int wanted) {
  while (stage < wanted) std::this_thread::yield();
}

void in_many_threads(const std::function<void(int)>& work) {
  std::vector<std::thread> threads;
  threads.reserve(thread_count);
  for (int index = 0; index < thread_count; ++index) {
    threads.emplace_back([&work, index] {
      ++stage;
      wait_for_stage(thread_count);
      work(index);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

void first_calls_at_once() {
  std::atomic<int> right{0};
  in_many_threads([&](int index) {
    if (index % 4 == 0) gpushim_load(cu::library());
    const bool first =
        index % 2 == 0 || cuStreamSynchronize(nullptr) ==
                              static_cast<CUresult>(usual_id + offset_of_cuStreamSynchronize);
    if (first && (index % 3 == 0 ? cuInit(0) : cu::cuInit(0)) == static_cast<CUresult>(usual_id))
      ++right;
  });
  std::printf("%d of %d threads reached the library\n", right.load(), thread_count);
}

// Each thread keeps the text of its own failure while the others go on failing.
void failures_at_once() {
  std::atomic<int> right{0};
  in_many_threads([&](int index) {
    const std::string own = index % 2 == 0 ? "cuMemFree_v2" : "cuEventQuery";
    bool intact = true;
    for (int round = 0; round < 50; ++round) {
      static_cast<void>(index % 2 == 0 ? cuMemFree(0) : cuEventQuery(nullptr));
      const char* text = gpushim_error(cu::library());
      const std::string copy = text;
      std::this_thread::yield();
      intact = intact && copy == text && copy.rfind(own, 0) == 0;
    }
    if (intact) ++right;
  });
  std::printf("%d of %d threads kept their own message\n", right.load(), thread_count);
}

void call_from_constructor() {
  during_construction = [] {
    std::printf("inside the constructor: %d\n", cuStreamSynchronize(nullptr));
  };
  std::printf("the call that loads: %d\n", cuInit(0));
  std::printf("after the load: %d\n", cuStreamSynchronize(nullptr));
}

// While the constructor runs, its own call must not let another thread into the unfinished library.
void call_beside_constructor() {
  during_construction = [] {
    cuInit(0);
    stage = 1;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  };
  std::thread other([] {
    wait_for_stage(1);
    std::printf("the other thread: %d\n", cuInit(0));
  });
  gpushim_load(cu::library());
  other.join();
}

#ifdef _WIN32
void last_error_after_first_calls() {
  SetLastError(ERROR_NOT_READY);
  cuInit(0);
  cuMemFree(0);
  gpushim_error(cu::library());
  std::printf("last error kept: %d\n", static_cast<int>(GetLastError() == ERROR_NOT_READY));
}
#else
void in_a_child(void (*work)()) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);
    work();
    std::fflush(nullptr);
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  std::printf("child ended with %d\n", status);
}

void fork_after_load() {
  std::printf("loaded: %d\n", gpushim_load(cu::library()));
  in_a_child([] { std::printf("cuInit in the child: %d\n", cuInit(0)); });
}

void fork_while_loading() {
  during_construction = [] {
    stage = 1;
    wait_for_stage(2);
  };
  std::thread loader([] { gpushim_load(cu::library()); });
  wait_for_stage(1);
  in_a_child([] {
    std::printf("cuInit in the child: %d\n", cuInit(0));
    std::printf("cause: %d\n", gpushim_status(cu::library()));
    std::puts(gpushim_error(cu::library()));
  });
  stage = 2;
  loader.join();
  std::printf("cuInit in the parent: %d\n", cuInit(0));
}
#endif

void errno_after_first_calls() {
  errno = EXDEV;
  cuInit(0);
  const bool kept = errno == EXDEV;
  cuMemFree(0);
  gpushim_error(cu::library());
  const bool kept_after_failure = errno == EXDEV;
  cuCtxResetPersistingL2Cache();  // The fake driver sets errno to EDOM here.
  const bool is_the_librarys = errno == EDOM;
  std::printf("kept by a load: %d\n", static_cast<int>(kept));
  std::printf("kept by a failure: %d\n", static_cast<int>(kept_after_failure));
  std::printf("set by the library: %d\n", static_cast<int>(is_the_librarys));
}

void exception_from_callback() {
  for (int call = 0; call < 2; ++call) {
    try {
      cuLaunchHostFunc(nullptr, [](void*) { throw std::runtime_error("thrown"); }, nullptr);
    } catch (const std::runtime_error& error) {
      std::puts(error.what());
    }
  }
}

void exception_from_handler() {
  gpushim_set_failure_handler(
      cu::library(),
      [](gpushim_library*, const char* symbol, const char*, void*) {
        throw std::runtime_error(symbol);
      },
      nullptr);
  try {
    cuMemFree(0);
  } catch (const std::runtime_error& error) {
    std::puts(error.what());
  }
}

void unload_a_plugin() {
  void* first = dlopen(paths[0], RTLD_NOW | RTLD_GLOBAL);
  void* second = dlopen(paths[1], RTLD_NOW | RTLD_GLOBAL);
  const auto call = [](void* plugin) {
    return reinterpret_cast<int (*)()>(dlsym(plugin, "use_cuda"))();
  };
  std::printf("first: %d\n", call(first));
  std::printf("second: %d\n", call(second));
  dlclose(first);
  std::printf("first is unloaded: %d\n",
              static_cast<int>(dlopen(paths[0], RTLD_NOW | RTLD_NOLOAD) == nullptr));
  std::printf("second: %d\n", call(second));
  std::printf("first, loaded again: %d\n", call(dlopen(paths[0], RTLD_NOW)));
}

}  // namespace

extern "C" EXPORTED void on_construction() { during_construction(); }

int main(int /*argc*/, char** argv) {
  const std::map<std::string, void (*)()> hazards{
      {"first_calls_at_once", first_calls_at_once},
      {"failures_at_once", failures_at_once},
      {"call_from_constructor", call_from_constructor},
      {"call_beside_constructor", call_beside_constructor},
#ifdef _WIN32
      {"last_error_after_first_calls", last_error_after_first_calls},
#else
      {"fork_after_load", fork_after_load},
      {"fork_while_loading", fork_while_loading},
#endif
      {"errno_after_first_calls", errno_after_first_calls},
      {"exception_from_callback", exception_from_callback},
      {"exception_from_handler", exception_from_handler},
      {"unload_a_plugin", unload_a_plugin}};
  paths = argv + 2;
  hazards.find(argv[1])->second();
}
