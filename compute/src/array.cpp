// The parts of Array that do not depend on its type.
#include <limits>

#include "failure.hpp"
#include "state.hpp"

namespace gpushim::compute::detail {
namespace {

std::size_t bytes_of(const Shape& shape, std::size_t element_size) {
  if (shape.rank() == 0) throw_misuse({"an array's shape needs at least one dimension"});
  if (shape.count() > std::numeric_limits<std::size_t>::max() / element_size) {
    throw_misuse({"an array of shape ", shape, " has too many bytes to count"});
  }
  return shape.count() * element_size;
}

}  // namespace

Buffer array_buffer(const Buffer& buffer, const Shape& shape, std::size_t element_size) {
  const std::size_t size = bytes_of(shape, element_size);
  if (buffer.size() < size) {
    throw_misuse({"an array of shape ", shape, " needs ", size, " bytes, and its buffer has ",
                  buffer.size()});
  }
  return buffer.size() == size ? buffer : buffer.region(0, size);
}

Buffer allocate_array(const Queue& queue, const Shape& shape, std::size_t element_size,
                      const Allocator& allocator) {
  const std::size_t size = bytes_of(shape, element_size);
  if (!allocator) return {queue, size};
  const Buffer buffer = allocator(queue, size);
  if (!state_of(buffer)->is_usable_on(*state_of(queue))) {
    state_of(buffer)->throw_not_usable_on(*state_of(queue), "the allocator's buffer");
  }
  return array_buffer(buffer, shape, element_size);
}

Shape expect_count(const Shape& shape, std::size_t count) {
  if (shape.count() != count) {
    throw_misuse({"an array of shape ", shape, " has ", shape.count(),
                  " elements, and the host's has ", count});
  }
  return shape;
}

void expect_shape(const Shape& shape, const Shape& source) {
  if (shape != source)
    throw_misuse({"cannot copy an array of shape ", source, " to one of ", shape});
}

}  // namespace gpushim::compute::detail
