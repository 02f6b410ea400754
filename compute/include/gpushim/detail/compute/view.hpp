// Views of an array's elements at any strides.
#ifndef GPUSHIM_DETAIL_COMPUTE_VIEW_HPP
#define GPUSHIM_DETAIL_COMPUTE_VIEW_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "array.hpp"

namespace gpushim::compute {

// A view's element (i, j, ...) is its array's element offset + i * strides[0] + j * strides[1] ...
struct ArrayLayout {
  std::int64_t offset = 0;
  std::array<std::int64_t, Shape::max_rank> strides{};
};

namespace detail {

// A view without its type.
struct Strided {
  Buffer buffer;
  Shape shape;
  ArrayLayout layout;
};

ArrayLayout packed_layout(const Shape& shape);
ArrayLayout checked_layout(const Shape& shape, const ArrayLayout& layout, std::size_t array_size);
ArrayLayout sliced_layout(const Shape& shape, const ArrayLayout& layout, std::size_t dimension,
                          std::size_t first, std::size_t count, std::int64_t step);
void expect_dimension(const Shape& shape, std::size_t dimension);
void copy_strided(const Queue& queue, const Strided& to, const Strided& from,
                  std::size_t element_size, Blocking blocking);

}  // namespace detail

// It shares the array's memory. Its copies run a kernel, so they need the back end's compiler.
template <typename T>
class ArrayView {
 public:
  ArrayView(const Array<T>& array)
      : ArrayView(array, array.shape(), detail::packed_layout(array.shape())) {}

  ArrayView(const Array<T>& array, const Shape& shape, const ArrayLayout& layout)
      : array_(array),
        shape_(shape),
        layout_(detail::checked_layout(shape, layout, array.size())) {}

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::size_t size() const { return shape_.count(); }

  // A kernel takes these two, and finds an item's element with GC_INDEX.
  [[nodiscard]] const Array<T>& array() const { return array_; }
  [[nodiscard]] const ArrayLayout& layout() const { return layout_; }

  // Keeps `count` positions of one dimension: first, first + step, ... The step may be negative.
  [[nodiscard]] ArrayView slice(std::size_t dimension, std::size_t first, std::size_t count,
                                std::int64_t step = 1) const {
    const ArrayLayout layout =
        detail::sliced_layout(shape_, layout_, dimension, first, count, step);
    return {array_, detail::with_size(shape_, dimension, count), layout};
  }

  // Swaps two dimensions.
  [[nodiscard]] ArrayView transposed(std::size_t one = 0, std::size_t other = 1) const {
    detail::expect_dimension(shape_, one);
    detail::expect_dimension(shape_, other);
    ArrayLayout layout = layout_;
    std::swap(layout.strides[one], layout.strides[other]);
    const Shape halfway = detail::with_size(shape_, one, 1);
    return {array_,
            detail::with_size(detail::with_size(halfway, other, shape_[one]), one, shape_[other]),
            layout};
  }

  // The source must have the same shape. It may overlap this view.
  void copy_from(const Queue& queue, const ArrayView& source,
                 Blocking blocking = Blocking::yes) const {
    detail::copy_strided(queue, strided(), source.strided(), sizeof(T), blocking);
  }

  // The host's elements are packed, as those of an array of this shape.
  template <typename Host>
  void write(const Queue& queue, Host&& host, Blocking blocking = Blocking::yes) const {
    const Array<T> packed(queue, shape_);
    packed.write(queue, std::forward<Host>(host), blocking);
    copy_from(queue, packed, blocking);
  }

  template <typename Host>
  void read(const Queue& queue, Host&& host, Blocking blocking = Blocking::yes) const {
    const Array<T> packed(queue, shape_);
    ArrayView(packed).copy_from(queue, *this, Blocking::no);
    packed.read(queue, std::forward<Host>(host), blocking);
  }

  void fill(const Queue& queue, const T& value, Blocking blocking = Blocking::yes) const {
    const Array<T> one(queue, 1);
    one.fill(queue, value, Blocking::no);
    copy_from(queue, ArrayView(one, shape_, ArrayLayout{}), blocking);
  }

  [[nodiscard]] std::vector<T> to_vector(const Queue& queue) const {
    std::vector<T> host(size());
    read(queue, host);
    return host;
  }

 private:
  [[nodiscard]] detail::Strided strided() const { return {array_.buffer(), shape_, layout_}; }

  Array<T> array_;
  Shape shape_;
  ArrayLayout layout_;
};

}  // namespace gpushim::compute

#endif
