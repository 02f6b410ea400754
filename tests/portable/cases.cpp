// Runs the case that its argument names. Each needs a process of its own, because a library stays
// loaded. The cases use OpenCL, which is the only API that every system has.
#define CL_TARGET_OPENCL_VERSION 300

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include <gpushim/cuda_loader.h>
#include <gpushim/hip_loader.h>
#include <gpushim/compute.hpp>
#include <gpushim/opencl.hpp>
#include <gpushim/override.hpp>

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__, __LINE__)

namespace {

namespace cl = gpushim::opencl;

void check(bool holds, const char* condition, int line) {
  if (holds) return;
  std::fprintf(stderr, "line %d: %s does not hold\n%s\n", line, condition,
               gpushim_error(cl::library()));
  std::_Exit(1);
}

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

void use(const char* path) { CHECK(gpushim_set_path(cl::library(), path) != 0); }

// The fake has one. After a failure, this is the error code.
cl_int platforms() {
  cl_uint count = 7;
  const cl_int status = clGetPlatformIDs(0, nullptr, &count);
  CHECK(status == CL_SUCCESS || count == 0);
  return status == CL_SUCCESS ? static_cast<cl_int>(count) : status;
}

template <typename Function>
void check_arguments_arrive(Function read_buffer_rect) {
  std::array<std::size_t, 13> sent{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
  std::array<std::size_t, 13> received{};
  const cl_int status = read_buffer_rect(
      reinterpret_cast<cl_command_queue>(sent.data()), reinterpret_cast<cl_mem>(&sent[1]), 3,
      &sent[3], &sent[4], &sent[5], 7, 8, 9, 10, received.data(), 11,
      reinterpret_cast<cl_event*>(&sent[11]), reinterpret_cast<cl_event*>(&sent[12]));
  CHECK(status == CL_SUCCESS);
  CHECK(received == sent);
}

template <typename Exception, typename Function>
Exception thrown_by(Function function) {
  try {
    function();
  } catch (const Exception& error) {
    return error;
  }
  std::fputs("nothing was thrown\n", stderr);
  std::_Exit(1);
}

void calls() {
  use(FAKE);
  CHECK(gpushim_status(cl::library()) == GPUSHIM_NOT_TRIED);
  // The first call takes another route than the later ones.
  check_arguments_arrive(clEnqueueReadBufferRect);
  check_arguments_arrive(clEnqueueReadBufferRect);
  CHECK(platforms() == 1);
  CHECK(clGetPlatformIDs(0, nullptr, nullptr) == CL_INVALID_VALUE);
  CHECK(gpushim_status(cl::library()) == GPUSHIM_OK);
}

void search() {
#ifdef __APPLE__
  // The library's name is an absolute path there, so a search finds only the system's.
  CHECK(cl::available());
  CHECK(has(gpushim_path(cl::library()), "OpenCL.framework"));
#else
  CHECK(gpushim_add_folder(cl::library(), "fake") != 0);
  CHECK(platforms() == 1);
  CHECK(has(gpushim_path(cl::library()), "fake"));
#endif
}

void absent() {
  use("absent");
  CHECK(platforms() == CL_PLATFORM_NOT_FOUND_KHR);
  CHECK(gpushim_status(cl::library()) == GPUSHIM_NOT_INSTALLED);
  CHECK(has(gpushim_error(cl::library()), "absent"));
  CHECK(has(gpushim_error(cl::library()), "Install an OpenCL ICD loader"));
  use(FAKE);
  CHECK(platforms() == 1);
}

void damaged() {
  use("damaged.txt");
  CHECK(platforms() == CL_PLATFORM_NOT_FOUND_KHR);
  CHECK(gpushim_status(cl::library()) != GPUSHIM_NOT_INSTALLED);
  CHECK(has(gpushim_error(cl::library()), "damaged.txt: "));
}

void missing() {
  use(FAKE);
  cl_int status = CL_SUCCESS;
  CHECK(clCreateBuffer(nullptr, 0, 16, nullptr, &status) == nullptr);
  CHECK(status == CL_INVALID_OPERATION);
  CHECK(gpushim_status(cl::library()) == GPUSHIM_FUNCTION_MISSING);
  CHECK(has(gpushim_error(cl::library()), "clCreateBuffer"));
  CHECK(GPUSHIM_HAS(cl::library(), clCreateBuffer) == 0);
  CHECK(GPUSHIM_HAS(cl::library(), clGetDeviceIDs) != 0);
  CHECK(platforms() == 1);
}

void threads() {
  use(FAKE);
  constexpr int count = 8;
  std::atomic<int> waiting = count;
  std::vector<std::thread> callers(count);
  for (std::thread& caller : callers) {
    caller = std::thread([&] {
      for (--waiting; waiting > 0;) std::this_thread::yield();
      CHECK(platforms() == 1);
      check_arguments_arrive(clEnqueueReadBufferRect);
    });
  }
  for (std::thread& caller : callers) caller.join();
}

void wrappers() {
  const auto misuse = [] { cl::check(cl::clGetPlatformIDs(0, nullptr, nullptr)); };
  use("absent");
  CHECK(!cl::available());
  CHECK(has(thrown_by<gpushim::Error>(misuse).reason(), "opencl: no usable library"));
  use(FAKE);
  check_arguments_arrive(cl::clEnqueueReadBufferRect);
  const auto error = thrown_by<gpushim::Error>(misuse);
  CHECK(error.name() == std::string_view("CL_INVALID_VALUE"));
  CHECK(*error.reason() == '\0');
}

void overrides() {
  use(FAKE);
  {
    const gpushim::Override add_two(
        GPUSHIM_FUNCTION(opencl, clGetPlatformIDs),
        [](auto real, cl_uint room, cl_platform_id* list, cl_uint* count) {
          const cl_int status = real(room, list, count);
          *count += 2;
          return status;
        });
    CHECK(platforms() == 3);
  }
  CHECK(platforms() == 1);
}

void compute() {
  use(FAKE);
  gpushim_set_path(gpushim_lib_cuda(), "absent");
  gpushim_set_path(gpushim_lib_hip(), "absent");
  CHECK(gpushim::compute::devices().empty());
  const auto error = thrown_by<std::runtime_error>(gpushim::compute::default_device);
  CHECK(has(error.what(), "there is no CUDA, HIP or OpenCL device"));
  CHECK(has(error.what(), "cuda: no usable library"));
  CHECK(has(error.what(), "hip: no usable library"));
}

}  // namespace

int main(int argc, char** argv) try {
  using Case = std::pair<std::string_view, void (*)()>;
  for (const auto& [name, run] :
       {Case{"calls", calls}, Case{"search", search}, Case{"absent", absent},
        Case{"damaged", damaged}, Case{"missing", missing}, Case{"threads", threads},
        Case{"wrappers", wrappers}, Case{"overrides", overrides}, Case{"compute", compute}}) {
    if (argc != 2 || name != argv[1]) continue;
    run();
    return 0;
  }
  std::fputs("name one of the cases\n", stderr);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
