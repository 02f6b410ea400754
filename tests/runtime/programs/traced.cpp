// traced SCENE [COUNT]: makes calls for the tracer to log, and prints what the program itself sees.
#include <gpushim/cuda.hpp>
#include <gpushim/override.hpp>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <functional>
#include <map>
#include <thread>
#include <vector>
#ifndef _WIN32
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace {

namespace cu = gpushim::cuda;

long count = 0;

CUresult accept_any_name(CUfunction* /*function*/, CUmodule /*module*/, const char* /*name*/) {
  return CUDA_SUCCESS;
}

void values() {
  const gpushim::Override allocate(GPUSHIM_FUNCTION(cuda, cuMemAlloc),
                                   [](CUdeviceptr* memory, size_t size) {
                                     *memory = 0x7f3a00000000;
                                     errno = EDOM;
                                     return size <= 1024 ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
                                   });
  const gpushim::Override get(GPUSHIM_FUNCTION(cuda, cuModuleGetFunction), accept_any_name);
  const gpushim::Override elapsed(GPUSHIM_FUNCTION(cuda, cuEventElapsedTime),
                                  [](float* time, CUevent, CUevent) {
                                    *time = 0.25F;
                                    return CUDA_SUCCESS;
                                  });
  CUdeviceptr memory = 0;
  int number = 0;
  float time = 0;
  cuMemAlloc(&memory, 1024);
  std::printf("errno kept: %d\n", static_cast<int>(errno == EDOM));
  cu::cuMemAlloc(&memory, 1025);
  cu::cuDriverGetVersion(&number);
  cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_WARP_SIZE, -1);
  cuEventElapsedTime(&time, nullptr, nullptr);
  cuModuleGetFunction(nullptr, nullptr, "a\"b\\\n\xFF");
  cuModuleGetFunction(nullptr, nullptr, std::string(81, 'x').c_str());
  cuModuleGetFunction(nullptr, nullptr, nullptr);
  std::printf("cuInit: %d\n", cuInit(0));
}

void launch() {
  const gpushim::Override succeed(
      GPUSHIM_FUNCTION(cuda, cuLaunchKernel),
      [](CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream,
         void**, void**) { return CUDA_SUCCESS; });
  void* argument = &count;
  cuLaunchKernel(nullptr, 1, 1, 1, 1, 1, 1, 0, nullptr, &argument, nullptr);
}

void threads() {
  std::vector<std::thread> all(8);
  for (std::thread& thread : all) {
    thread = std::thread([] {
      for (long call = 0; call < count; ++call) cuStreamSynchronize(nullptr);
    });
  }
  for (std::thread& thread : all) thread.join();
}

void crash_in_a_call(void (*crash)(void*)) {
  cuInit(0);
  cuLaunchHostFunc(nullptr, crash, nullptr);
}

__attribute__((no_sanitize("undefined"))) void fault(void* nothing) {
  *static_cast<volatile int*>(nothing) = 1;
}

void exception_through_a_call() {
  try {
    cuLaunchHostFunc(nullptr, [](void*) { throw 1; }, nullptr);
  } catch (int) {
    cuInit(0);
    std::puts("caught");
  }
}

#ifndef _WIN32
// Pointers that a library may rightly be given, and that the host cannot read.
void unreadable() {
  const auto size = static_cast<std::size_t>(getpagesize());
  char* pages = static_cast<char*>(
      mmap(nullptr, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  char* closed = pages + size;
  mprotect(closed, size, PROT_NONE);
  closed[-1] = closed[-2] = 'x';
  const gpushim::Override get(GPUSHIM_FUNCTION(cuda, cuModuleGetFunction), accept_any_name);
  cuModuleGetFunction(reinterpret_cast<CUfunction*>(closed), nullptr, closed);
  cuModuleGetFunction(nullptr, nullptr, closed - 2);
}

void many() {
  for (long call = 0; call < count; ++call) cuStreamSynchronize(nullptr);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%ld\n", usage.ru_maxrss);
}

void cancelled() {
  cuInit(0);
  std::thread([] {
    pthread_cancel(pthread_self());
    cuInit(1);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, nullptr);
    std::puts("went on");
  }).join();
}

void forked() {
  cuInit(0);
  if (fork() == 0) {
    cuCtxSynchronize();
    std::exit(0);
  }
  wait(nullptr);
  cuInit(1);
}
#endif

struct Outside {
  Outside() noexcept {
    if (std::getenv("OUTSIDE_MAIN") != nullptr) cuInit(1);
  }
  Outside(const Outside&) = delete;
  Outside& operator=(const Outside&) = delete;
  ~Outside() {
    if (std::getenv("OUTSIDE_MAIN") != nullptr) cuInit(2);
  }
} const outside;

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, std::function<void()>> scenes{
#ifndef _WIN32
      {"unreadable", unreadable},
      {"many", many},
      {"cancelled", cancelled},
      {"forked", forked},
#endif
      {"values", values},
      {"launch", launch},
      {"threads", threads},
      {"fault", [] { crash_in_a_call(fault); }},
      {"abort", [] { crash_in_a_call([](void*) { std::abort(); }); }},
      {"throw", exception_through_a_call}};
  count = argc > 2 ? std::strtol(argv[2], nullptr, 10) : 0;
  scenes.find(argv[1])->second();
}
