// small_sizes DEVICE LOCAL: the milliseconds for launches of 20 small sizes, with that local size,
// or with none if it is 0.
#include <gpushim/compute.hpp>

#include <iostream>

#include "clock.h"

namespace gc = gpushim::compute;

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  const gc::Queue queue((gc::Context(gc::find_device(argv[1]))));
  const int items = std::stoi(argv[2]);
  const gc::Shape local = items != 0 ? gc::Shape(items) : gc::Shape();
  const gc::Program program(
      queue.context(),
      "GC_KERNEL(k, GC_GLOBAL int* a) { if (GC_INSIDE()) a[GC_GLOBAL_ID(0)] = 1; }");
  const gc::Array<int> array(queue, 120);
  const double start = nanoseconds();
  for (int size = 101; size <= 120; ++size) program.kernel("k")(queue, {size}, local, array);
  queue.finish();
  std::cout << (nanoseconds() - start) / 1e6 << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
