// trace_hazards SCENE: does what a host may do to a tracer, and prints what the host itself sees.
#include <gpushim/cuda.hpp>
#include <gpushim/override.hpp>

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace {

void call_times(int count) {
  for (int call = 0; call < count; ++call) cuInit(0);
}

void call_in_four_threads() {
  std::array<std::thread, 4> threads;
  for (std::thread& thread : threads) thread = std::thread(call_times, 500);
  for (std::thread& thread : threads) thread.join();
}

void fault_in_a_call() {
  cuLaunchHostFunc(nullptr, [](void*) { raise(SIGSEGV); }, nullptr);
}

// ---- Descriptors ----

void reuse_descriptors_from(int first) {
  cuInit(1);
  const int data = open("data", O_WRONLY | O_CREAT, 0600);
  if (chdir("/") != 0) std::abort();
  for (int descriptor = first; descriptor < 256; ++descriptor) dup2(data, descriptor);
  cuInit(2);
}

void outgrow_the_size_limit() {
  const rlimit limit{3000, 3000};
  setrlimit(RLIMIT_FSIZE, &limit);
  call_times(200);
}

// stderr is a pipe that nobody reads.
void keep_a_pending_sigpipe() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  for (const char* moment : {"after a call", "after raising it and a call"}) {
    cuInit(0);
    sigpending(&signals);
    std::printf("pending %s: %d\n", moment, sigismember(&signals, SIGPIPE));
    raise(SIGPIPE);
  }
}

// ---- Signals and threads ----

void exit_from_an_alarm() {
  cuInit(0);
  std::signal(SIGALRM, [](int) { _exit(0); });
  ualarm(300'000, 0);
  for (;;) cuInit(0);
}

void call_from_a_timer() {
  static volatile std::sig_atomic_t ticks = 0;
  cuInit(0);
  std::signal(SIGALRM, [](int) {
    cuInit(1);
    ticks = ticks + 1;
  });
  ualarm(500, 500);
  int calls = 1;
  for (; ticks < 100; ++calls) cuInit(0);
  std::signal(SIGALRM, SIG_IGN);
  std::printf("%d\n", calls + ticks);
}

void look_at_the_action() {
  std::puts(std::signal(SIGSEGV, SIG_DFL) == SIG_DFL ? "default action" : "a handler");
}

void put_back_the_saved_handler() {
  cuInit(0);
  std::signal(SIGSEGV, std::signal(SIGSEGV, SIG_IGN));
  fault_in_a_call();
}

void chain_to_the_saved_handler() {
  static struct sigaction saved{};
  cuInit(0);
  struct sigaction action{};
  action.sa_handler = [](int signal) {
    saved.sa_sigaction(signal, nullptr, nullptr);
    std::puts("the host's handler finished");
    std::fflush(stdout);
  };
  sigaction(SIGSEGV, &action, &saved);
  fault_in_a_call();
}

// These calls use each way of showing a value.
void call_with_every_form() {
  static float time = 0;
  cuEventElapsedTime(&time, nullptr, nullptr);
  cuModuleGetFunction(nullptr, nullptr, "a \"name\"");
}

template <typename Scene>
void with_every_form(const Scene& scene) {
  const gpushim::Override elapsed(GPUSHIM_FUNCTION(cuda, cuEventElapsedTime),
                                  [](float* time, CUevent, CUevent) {
                                    *time = 1.5e-20F;
                                    return CUDA_SUCCESS;
                                  });
  const gpushim::Override get(GPUSHIM_FUNCTION(cuda, cuModuleGetFunction),
                              [](CUfunction*, CUmodule, const char*) { return CUDA_SUCCESS; });
  scene();
}

void call_while_cancelled() {
  std::thread([] {
    pthread_cancel(pthread_self());
    call_with_every_form();
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, nullptr);
    std::puts("went on");
  }).join();
}

#ifdef __GLIBC__
void measure_the_stack() {
  constexpr char untouched = 0x5A;
  std::vector<char> stack(65536, untouched);
  ucontext_t caller;
  ucontext_t fiber;
  getcontext(&fiber);
  fiber.uc_stack = {stack.data(), 0, stack.size()};
  fiber.uc_link = &caller;
  makecontext(&fiber, call_with_every_form, 0);
  // Opening the file again is the deepest path.
  for (int descriptor = 3; descriptor < 256; ++descriptor) close(descriptor);
  swapcontext(&caller, &fiber);
  const auto deepest =
      std::find_if(stack.begin(), stack.end(), [](char byte) { return byte != untouched; });
  std::printf("%td\n", stack.end() - deepest);
}
#endif

// ---- Processes ----

// Three processes call at once, and the first of them ends first.
void outlive_the_parent() {
  std::array<int, 2> parent_alive{};
  cuInit(0);
  if (pipe(parent_alive.data()) != 0) std::abort();
  if (fork() != 0) return call_in_four_threads();
  close(parent_alive[1]);
  fork();
  call_in_four_threads();
  char byte = 0;
  if (read(parent_alive[0], &byte, 1) == 0) call_in_four_threads();
  _exit(0);
}

void start_another_program() {
  cuInit(1);
  if (fork() == 0) {
    execl("/proc/self/exe", "trace_hazards", "once", nullptr);
    _exit(1);
  }
  wait(nullptr);
  cuInit(2);
}

// Leaves the file as a process does that is killed in the middle of a write.
void follow_half_an_event() {
  cuInit(1);
  const int file = open("log.json", O_WRONLY);
  const std::string half = ",\n{\"name\":\"" + std::string(500, 'x');
  lseek(file, -3, SEEK_END);
  if (write(file, half.data(), half.size()) < 0) std::abort();
  cuInit(2);
}

void exit_while_threads_call() {
  cuInit(0);
  for (int count = 0; count < 2; ++count) std::thread(call_times, 1'000'000).detach();
  usleep(5000);
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::map<std::string, void (*)()> scenes{
      {"once", [] { call_times(1); }},
      {"often", [] { call_times(5000); }},
      {"reuse", [] { reuse_descriptors_from(3); }},
      {"reuse-stderr", [] { reuse_descriptors_from(STDERR_FILENO); }},
      {"size-limit", outgrow_the_size_limit},
      {"pending", keep_a_pending_sigpipe},
      {"alarm", exit_from_an_alarm},
      {"timer", call_from_a_timer},
      {"action", look_at_the_action},
      {"put-back", put_back_the_saved_handler},
      {"chain", chain_to_the_saved_handler},
      {"cancelled", [] { with_every_form(call_while_cancelled); }},
#ifdef __GLIBC__
      {"stack", [] { with_every_form(measure_the_stack); }},
#endif
      {"daemon", outlive_the_parent},
      {"program", start_another_program},
      {"half", follow_half_an_event},
      {"exit", exit_while_threads_call},
      {"killed", [] {
         cuInit(0);
         raise(SIGKILL);
       }}};
  scenes.find(argv[1])->second();
}
