// The parts of SplitArray and launch_split that do not depend on a type.
#include <exception>

#include "failure.hpp"

namespace gpushim::compute::detail {

std::vector<Shape> split_shape(const Shape& shape, std::size_t parts) {
  if (parts == 0) throw_misuse({"a split needs at least one queue"});
  if (shape.rank() == 0) throw_misuse({"a shape needs at least one dimension to be split"});
  const std::size_t last = shape.rank() - 1;
  std::vector<Shape> shapes;
  shapes.reserve(parts);
  for (std::size_t index = 0; index < parts; ++index) {
    const std::size_t extra = index < shape[last] % parts ? 1 : 0;
    shapes.push_back(with_size(shape, last, (shape[last] / parts) + extra));
  }
  return shapes;
}

void finish_all(const std::vector<Queue>& queues) {
  std::exception_ptr failure;
  for (const Queue& queue : queues) {
    try {
      queue.finish();
    } catch (const Error&) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void expect_parts(std::size_t parts, std::size_t queues) {
  if (parts != queues) {
    throw_misuse({"an argument has ", parts, " parts, and the launch has ", queues, " queues"});
  }
}

void expect_same_split(const Shape& array, const Shape& global) {
  if (array[array.rank() - 1] != global[global.rank() - 1]) {
    throw_misuse({"an array of shape ", array, " and a launch of ", global,
                  " are split differently, because their last sizes differ"});
  }
}

}  // namespace gpushim::compute::detail
