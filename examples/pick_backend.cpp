// One binary and one kernel for CUDA, HIP and OpenCL. It runs on the first back end that has a
// device and a compiler.
#include <gpushim/compute.hpp>

#include <iostream>
#include <vector>

namespace gc = gpushim::compute;

constexpr const char* source = R"(
GC_KERNEL(square, GC_GLOBAL int* numbers) {
  if (GC_INSIDE()) numbers[GC_GLOBAL_ID(0)] *= numbers[GC_GLOBAL_ID(0)];
})";

// Usage: pick_backend [CUDA | HIP | OpenCL | a device's name or number]
int main(int argc, char** argv) try {
  const gc::Context context(argc > 1 ? gc::find_device(argv[1]) : gc::default_device());
  const gc::Queue queue(context);
  const gc::Program program(context, source);
  const gc::Array<int> numbers(queue, std::vector{1, 2, 3, 4});
  program.kernel("square")(queue, numbers.shape(), {}, numbers);

  std::cout << gc::name(queue.device().backend) << ':';
  for (const int number : numbers.to_vector(queue)) std::cout << ' ' << number;
  std::cout << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
