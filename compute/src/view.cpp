// The parts of ArrayView that do not depend on its type.
#include "failure.hpp"
#include "state.hpp"

namespace gpushim::compute::detail {
namespace {

constexpr const char* copy_kernel = R"(, GC_LAYOUT to_layout, GC_LAYOUT from_layout, int words) {
  if (!GC_INSIDE()) return;
  to += GC_INDEX(to_layout) * words;
  from += GC_INDEX(from_layout) * words;
  for (int word = 0; word < words; ++word) to[word] = from[word];
}
)";

Kernel strided_copy(const Queue& queue, const char* name) {
  QueueState& state = *state_of(queue);
  const std::lock_guard<std::mutex> guard(state.strided_copies_lock);
  if (!state.strided_copies) {
    Program::Options options;
    options.name = "strided copies";
    options.devices = {queue.device()};
    state.strided_copies.emplace(
        queue.context(),
        join({"GC_KERNEL(bytes, GC_GLOBAL char* to, GC_GLOBAL const char* from", copy_kernel,
              "GC_KERNEL(words, GC_GLOBAL int* to, GC_GLOBAL const int* from", copy_kernel}),
        options);
  }
  return state.strided_copies->kernel(name);
}

void launch_copy(const Queue& queue, const Strided& to, const Strided& from,
                 std::size_t element_size) {
  const auto start = [](const Strided& view) {
    return state_of(view.buffer)->with_storage().location.offset;
  };
  const bool has_words = (element_size | start(to) | start(from)) % sizeof(int) == 0;
  strided_copy(queue, has_words ? "words" : "bytes")(
      queue, to.shape, {}, to.buffer, from.buffer, to.layout, from.layout,
      static_cast<int>(has_words ? element_size / sizeof(int) : element_size));
}

std::uint64_t magnitude(std::int64_t number) {
  return number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
}

// Takes `steps` steps from the room that is left before or after a position, if they fit.
bool take_steps(std::size_t steps, std::int64_t step, std::uint64_t& before, std::uint64_t& after) {
  std::uint64_t& room = step < 0 ? before : after;
  if (steps != 0 && magnitude(step) > room / steps) return false;
  room -= steps * magnitude(step);
  return true;
}

}  // namespace

ArrayLayout packed_layout(const Shape& shape) {
  ArrayLayout layout;
  std::uint64_t stride = 1;
  for (std::size_t dimension = 0; dimension < shape.rank(); ++dimension) {
    layout.strides[dimension] = static_cast<std::int64_t>(stride);
    stride *= shape[dimension];
  }
  return layout;
}

ArrayLayout checked_layout(const Shape& shape, const ArrayLayout& layout, std::size_t array_size) {
  if (shape.rank() == 0) throw_misuse({"a view's shape needs at least one dimension"});
  if (shape.count() == 0) return {};
  auto before = static_cast<std::uint64_t>(layout.offset);
  bool fits = before < array_size;
  std::uint64_t after = array_size - 1 - before;
  for (std::size_t dimension = 0; fits && dimension < shape.rank(); ++dimension) {
    fits = take_steps(shape[dimension] - 1, layout.strides[dimension], before, after);
  }
  if (!fits) {
    throw_misuse({"a view of shape ", shape, " at offset ", layout.offset,
                  " reaches outside its array of ", array_size, " elements"});
  }
  return layout;
}

void expect_dimension(const Shape& shape, std::size_t dimension) {
  if (dimension >= shape.rank()) {
    throw_misuse({"a view of shape ", shape, " has no dimension ", dimension});
  }
}

ArrayLayout sliced_layout(const Shape& shape, const ArrayLayout& layout, std::size_t dimension,
                          std::size_t first, std::size_t count, std::int64_t step) {
  expect_dimension(shape, dimension);
  const std::size_t size = shape[dimension];
  if (count == 0 && first <= size) return {};
  std::uint64_t before = first;
  std::uint64_t after = size - 1 - before;
  if (first >= size || step == 0 || !take_steps(count - 1, step, before, after)) {
    throw_misuse({"a slice of ", count, " from ", first, " in steps of ", step,
                  " does not fit dimension ", dimension, " of ", shape});
  }
  ArrayLayout sliced = layout;
  sliced.offset += static_cast<std::int64_t>(first) * layout.strides[dimension];
  if (count > 1) sliced.strides[dimension] *= step;
  return sliced;
}

void copy_strided(const Queue& queue, const Strided& to, const Strided& from,
                  std::size_t element_size, Blocking blocking) {
  expect_shape(to.shape, from.shape);
  if (to.shape.count() == 0) return;
  BufferState& destination = state_of(to.buffer)->with_storage();
  BufferState& source = state_of(from.buffer)->with_storage();
  const QueueState& on = *state_of(queue);
  if (!destination.is_usable_on(on)) destination.throw_not_usable_on(on, "the destination");
  if (!source.is_usable_on(on)) source.throw_not_usable_on(on, "the source");
  if (destination.overlaps(source) && !destination.may_share_with(source)) {
    const Strided packed{allocate_array(queue, to.shape, element_size, {}), to.shape,
                         packed_layout(to.shape)};
    launch_copy(queue, packed, from, element_size);
    launch_copy(queue, to, packed, element_size);
  } else {
    launch_copy(queue, to, from, element_size);
  }
  if (blocking == Blocking::yes) queue.finish();
}

}  // namespace gpushim::compute::detail
