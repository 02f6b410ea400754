// The parts of Array that do not depend on its type.
#include <algorithm>
#include <limits>

#include "buffer.hpp"
#include "failure.hpp"

namespace gpushim::compute::detail {

std::size_t bytes_of(const Shape& shape, std::size_t element_size) {
  if (shape.rank() == 0) throw_misuse({"an array's shape needs at least one dimension"});
  if (shape.count() > std::numeric_limits<std::size_t>::max() / element_size) {
    throw_misuse({"an array of shape ", shape, " has too many bytes to count"});
  }
  return shape.count() * element_size;
}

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

void expect_aligned(const Buffer& buffer, std::size_t alignment) {
  // No kernel loads more at once, and pools align no further.
  alignment = std::min<std::size_t>(alignment, 16);
  const BufferState& state = *state_of(buffer);
  // A pool aligns the buffers that it has yet to place.
  if (state.has_storage && state.size != 0 && state.location.offset % alignment != 0) {
    throw_misuse({"an array cannot start at byte ", state.location.offset,
                  " of its memory: its elements need a multiple of ", alignment});
  }
}

Shape with_size(const Shape& shape, std::size_t dimension, std::size_t size) {
  std::vector<std::size_t> sizes(shape.rank());
  for (std::size_t index = 0; index < sizes.size(); ++index) sizes[index] = shape[index];
  sizes[dimension] = size;
  return Shape(sizes);
}

Buffer slice_buffer(const Buffer& buffer, const Shape& shape, std::size_t first,
                    std::size_t count) {
  const std::size_t layers = shape[shape.rank() - 1];
  if (first > layers || count > layers - first) {
    throw_misuse({"a slice of ", count, " from ", first,
                  " is out of the bounds of the last dimension of ", shape});
  }
  const std::size_t layer_size = layers == 0 ? 0 : buffer.size() / layers;
  return buffer.region(first * layer_size, count * layer_size);
}

void expect_shape(const Shape& shape, const Shape& source) {
  if (shape != source)
    throw_misuse({"cannot copy an array of shape ", source, " to one of ", shape});
}

}  // namespace gpushim::compute::detail
