// guest MODE: calls CUDA in ways that must work as they do with a direct link.
#include <gpushim/cuda.hpp>

#include <pthread.h>
#include <cstdio>
#include <string_view>

namespace {

namespace cuda = gpushim::cuda;

void* call_while_cancelled(void* result) {
  pthread_cancel(pthread_self());
  const int status = cuInit(0);
  gpushim_error(cuda::library());
  *static_cast<int*>(result) = status;
  pthread_testcancel();
  return nullptr;
}

void print_reason(CUresult status) {
  try {
    cuda::check(status);
  } catch (const gpushim::Error& error) {
    const std::string reason(error.reason());
    std::printf("[%s]\n", reason.substr(0, reason.find(' ')).c_str());
  }
}

// The fake's cuGetProcAddress returns its flags, so it can give any code.
CUresult from_the_library(CUresult code) {
  return cuda::cuGetProcAddress_v2("", nullptr, 0, code, nullptr);
}

void print_reasons() {
  print_reason(cuda::cuCtxGetDevice(nullptr));
  cuda::cuCtxGetDevice(nullptr);
  print_reason(from_the_library(CUDA_ERROR_NOT_SUPPORTED));
  cuda::cuCtxGetDevice(nullptr);
  print_reason(from_the_library(CUDA_ERROR_OUT_OF_MEMORY));
  print_reason(from_the_library(CUDA_ERROR_NOT_SUPPORTED));
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::string_view mode = argv[1];
  if (mode == "reasons") print_reasons();
  if (mode == "cancel") {
    pthread_t thread{};
    int status = -1;
    void* ending = nullptr;
    pthread_create(&thread, nullptr, call_while_cancelled, &status);
    pthread_join(thread, &ending);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    std::printf("%s after %d\n", ending == PTHREAD_CANCELED ? "cancelled" : "returned", status);
  }
  if (mode != "reasons") std::printf("%d\n%d\n", cuda::cuInit(0), cuda::cuInit(0));
}
