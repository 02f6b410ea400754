// The back end that this run of the suite is for. GPUSHIM_TEST_MACHINE names it:
//   pocl (the default), oclgrind, intel and rusticl: real OpenCL on the CPU;
//   amd-model: AMD's real runtime on the GPU model of tests/amd_model;
//   cuda, nvidia-opencl, hip-on-cuda and hip: a real GPU;
//   simulated-cuda and simulated-hip: see simulation.hpp.
#pragma once

#include <gpushim/compute.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <numeric>
#include <optional>

#include "compute/simulation.hpp"
#include "support/needs.hpp"

// Checks that the expression throws `Type`, with `words` in its message.
#define CHECK_REFUSED_AS(Type, words, ...)                              \
  CHECK_THAT(message_of<Type>([&] { static_cast<void>(__VA_ARGS__); }), \
             Catch::Matchers::ContainsSubstring(words))
#define CHECK_REFUSED(...) CHECK_REFUSED_AS(std::invalid_argument, __VA_ARGS__)

namespace gpushim::test {

namespace gc = compute;

template <typename Exception, typename Action>
std::string message_of(const Action& action) {
  try {
    action();
  } catch (const Exception& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

// Sets an environment variable for a scope.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  const char* name_;
  std::optional<std::string> earlier_;
};

// A fixture with the machine's devices and an empty cache. At the end of a test, it checks that the
// simulation recorded no violation.
class Machine {
 public:
  Machine();
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine();

  // Each of these skips the test if the machine lacks what it names.
  void need_kernels_to_run() const;
  void need_two_devices() const;
  void need(gc::Backend wanted) const;
  Simulation& simulated();

  // Whether the platform caches programs itself, so that the layer does not.
  [[nodiscard]] bool has_own_cache() const { return name == "pocl" || name == "nvidia-opencl"; }

  [[nodiscard]] bool is_real_gpu() const {
    return name == "cuda" || name == "nvidia-opencl" || name == "hip" || name == "hip-on-cuda";
  }

  const std::string name;
  const gc::Backend backend;
  Scratch scratch;
  const fs::path cache = scratch.path() / "cache";
  std::optional<Simulation> simulation;
  std::vector<gc::Device> devices;

 private:
  ScopedVariable cache_variable_{"GPUSHIM_PROGRAM_CACHE", cache};
};

// Adds a context of all the devices, and a queue for the first.
struct Ready : Machine {
  gc::Context context{devices};
  gc::Queue queue{context};
  const gc::Device& device = queue.device();
};

template <typename Number = int>
std::vector<Number> counting(std::size_t count, Number first = 0) {
  std::vector<Number> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

// Launches one item of a kernel whose first parameter is the output, and returns that.
template <typename Number, typename... Arguments>
std::vector<Number> output_of(const gc::Kernel& kernel, const gc::Queue& queue, std::size_t count,
                              const Arguments&... arguments) {
  const gc::Array<Number> out(queue, std::vector<Number>(count));
  kernel(queue, {1}, {1}, out, arguments...);
  return out.to_vector(queue);
}

inline constexpr const char* add_source = R"(
GC_KERNEL(add, GC_GLOBAL int* a, GC_GLOBAL const int* b) {
  if (GC_INSIDE()) a[GC_GLOBAL_ID(0)] += b[GC_GLOBAL_ID(0)];
})";

// A kernel `fill(out, value)` in the back end's own language.
const char* native_fill_source(gc::Backend backend);

}  // namespace gpushim::test
