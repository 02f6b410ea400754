// shortages MODE: calls CUDA while the process lacks something, or retries for a long time.
#include <gpushim/cuda.h>

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <string_view>

namespace {

// While `first_to_fail` is not negative, allocations are counted, and some of them fail.
long allocations = 0;
long first_to_fail = -1;
bool later_ones_fail = false;

bool must_fail() {
  if (first_to_fail < 0) return false;
  const long index = allocations++;
  const bool fails = index == first_to_fail || (later_ones_fail && index > first_to_fail);
  if (fails) errno = ENOMEM;
  return fails;
}

void print_call() {
  const CUresult status = cuInit(0);
  std::printf("%d\n%d\n", status, gpushim_status(gpushim_lib_cuda()));
}

void without_descriptors() {
  const rlimit few{32, 32};
  setrlimit(RLIMIT_NOFILE, &few);
  int last = -1;
  for (int file = 0; (file = open("/dev/null", O_RDONLY)) >= 0;) last = file;
  print_call();
  std::fputs(gpushim_error(gpushim_lib_cuda()), stderr);
  close(last);
  print_call();
}

// The test's library takes a gibibyte.
void without_address_space() {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  const rlimit small{rlim_t{1} << 29U, limit.rlim_max};
  setrlimit(RLIMIT_AS, &small);
  print_call();
  std::fputs(gpushim_error(gpushim_lib_cuda()), stderr);
  setrlimit(RLIMIT_AS, &limit);
  print_call();
}

enum Verdict { recovered, wrong_cause, remembered, had_no_such_allocation };

Verdict call_with_failing_allocation(long index) {
  first_to_fail = index;
  const CUresult first = cuInit(0);
  first_to_fail = -1;
  if (allocations <= index) return had_no_such_allocation;
  if (first == CUDA_ERROR_NO_DEVICE &&
      gpushim_status(gpushim_lib_cuda()) != GPUSHIM_OUT_OF_MEMORY) {
    std::fputs(gpushim_error(gpushim_lib_cuda()), stderr);
    return wrong_cause;
  }
  return cuInit(0) != CUDA_ERROR_NO_DEVICE ? recovered : remembered;
}

// Prints how many allocations were made to fail. Any that was handled wrongly goes to stderr.
void fail_each_allocation() {
  long index = 0;
  for (;; ++index) {
    if (fork() == 0) _exit(call_with_failing_allocation(index));
    int status = 0;
    wait(&status);
    if (WIFEXITED(status) && WEXITSTATUS(status) == had_no_such_allocation) break;
    if (status != 0) std::fprintf(stderr, "allocation %ld: wait status %#x\n", index, status);
  }
  std::printf("%ld\n", index);
}

#ifdef __GLIBC__
void ignore(gpushim_library* /*library*/, const char* /*symbol*/, const char* /*reason*/,
            void* /*context*/) {}

// Prints how much the heap grows, once each kind of retry has been seen.
void* retry(void* /*unused*/) {
  gpushim_library* cuda = gpushim_lib_cuda();
  const auto retry_times = [&](int count) {
    for (int round = 0; round < count; ++round) {
      gpushim_set_path(cuda, round % 2 == 0 ? "/nowhere" : "/elsewhere");
      gpushim_add_folder(cuda, "/nowhere");
      gpushim_set_failure_handler(cuda, round % 2 == 0 ? ignore : nullptr, nullptr);
      cuInit(0);
      gpushim_error(cuda);
    }
  };
  retry_times(100);
  const std::size_t before = mallinfo2().uordblks;
  retry_times(10'000);
  std::printf("%ld\n", static_cast<long>(mallinfo2().uordblks - before));
  return nullptr;
}
#endif

// Each thread gets a stack, and so an identity, that no earlier one has had.
void run_on_new_stack(void* (*work)(void*)) {
  constexpr std::size_t size = std::size_t{128} * 1024;
  void* stack = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack, size);
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, work, nullptr) != 0) _exit(1);
  pthread_join(thread, nullptr);
  madvise(stack, size, MADV_DONTNEED);
}

long best_nanoseconds_of_a_call() {
  constexpr int calls = 200;
  auto best = std::chrono::nanoseconds::max();
  for (int round = 0; round < 50; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; ++call) cuInit(0);
    best = std::min(best, std::chrono::steady_clock::now() - start);
  }
  return best.count() / calls;
}

void fail_on_many_threads() {
  std::printf("%ld\n", best_nanoseconds_of_a_call());
  for (int thread = 0; thread < 4000; ++thread) {
    run_on_new_stack([](void* /*unused*/) -> void* {
      cuInit(0);
      return nullptr;
    });
  }
  std::printf("%ld\n", best_nanoseconds_of_a_call());
}

void print_peak_kibibytes() {
  const auto peak = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
  };
  const long before = peak();
  cuInit(0);
  gpushim_error(gpushim_lib_cuda());
  std::printf("%ld\n", peak() - before);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
extern "C" {
#ifdef __GLIBC__
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* old, std::size_t size);

void* malloc(std::size_t size) noexcept { return must_fail() ? nullptr : __libc_malloc(size); }
void* calloc(std::size_t count, std::size_t size) noexcept {
  return must_fail() ? nullptr : __libc_calloc(count, size);
}
void* realloc(void* old, std::size_t size) noexcept {
  return must_fail() ? nullptr : __libc_realloc(old, size);
}
#else
// musl's dlsym allocates nothing, and its calloc calls this malloc.
void* malloc(std::size_t size) {
  const auto next = reinterpret_cast<decltype(&malloc)>(dlsym(RTLD_NEXT, "malloc"));
  return must_fail() ? nullptr : next(size);
}
void* realloc(void* old, std::size_t size) {
  const auto next = reinterpret_cast<decltype(&realloc)>(dlsym(RTLD_NEXT, "realloc"));
  return must_fail() ? nullptr : next(old, size);
}
#endif
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)

int main(int /*argc*/, char** argv) {
  const std::string_view mode = argv[1];
  later_ones_fail = mode == "all-later-allocations";
  if (mode == "one-allocation" || later_ones_fail) fail_each_allocation();
  if (mode == "descriptors") without_descriptors();
  if (mode == "address-space") without_address_space();
#ifdef __GLIBC__
  if (mode == "retry") run_on_new_stack(retry);
#endif
  if (mode == "threads") fail_on_many_threads();
  if (mode == "peak") print_peak_kibibytes();
}
