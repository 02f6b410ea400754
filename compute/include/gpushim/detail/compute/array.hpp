// Device memory with a type and a shape.
#ifndef GPUSHIM_DETAIL_COMPUTE_ARRAY_HPP
#define GPUSHIM_DETAIL_COMPUTE_ARRAY_HPP

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "buffer.hpp"
#include "shape.hpp"

namespace gpushim::compute {

namespace detail {

// The element type of a contiguous container, such as a vector, an array or a span.
template <typename Host>
using ElementOf =
    std::remove_cv_t<std::remove_pointer_t<decltype(std::data(std::declval<Host&>()))>>;

// A temporary is destroyed when the call that got it returns, so a copy must block if the elements
// may go with it. That is not so for a span, unless it is of constants and so may be of a
// temporary.
template <typename Host>
Blocking blocking_for(std::remove_reference_t<Host>& host, Blocking asked) {
  const std::uintptr_t distance = reinterpret_cast<std::uintptr_t>(std::data(host)) -
                                  reinterpret_cast<std::uintptr_t>(std::addressof(host));
  const bool is_span = std::is_trivially_destructible_v<Host> && distance >= sizeof host &&
                       !std::is_const_v<std::remove_pointer_t<decltype(std::data(host))>>;
  return std::is_lvalue_reference_v<Host> || is_span ? asked : Blocking::yes;
}

Buffer array_buffer(const Buffer& buffer, const Shape& shape, std::size_t element_size);
Buffer allocate_array(const Queue& queue, const Shape& shape, std::size_t element_size,
                      const Allocator& allocator);
Buffer slice_buffer(const Buffer& buffer, const Shape& shape, std::size_t first, std::size_t count);
Shape with_size(const Shape& shape, std::size_t dimension, std::size_t size);
void expect_aligned(const Buffer& buffer, std::size_t alignment);
Shape expect_count(const Shape& shape, std::size_t count);
void expect_shape(const Shape& shape, const Shape& source);

}  // namespace detail

template <typename T>
class Array {
  static_assert(std::is_trivially_copyable_v<T>, "an array's elements are copied as bytes");

  template <typename Host>
  using IfHost = std::enable_if_t<std::is_same_v<detail::ElementOf<Host>, T>>;

 public:
  // Allocates the array. Its elements are not initialised.
  Array(const Queue& queue, const Shape& shape, const Allocator& allocator = {})
      : buffer_(detail::allocate_array(queue, shape, sizeof(T), allocator)), shape_(shape) {
    detail::expect_aligned(buffer_, alignof(T));
  }

  template <typename Host, typename = IfHost<Host>>
  Array(const Queue& queue, const Shape& shape, const Host& host, const Allocator& allocator = {})
      : Array(queue, detail::expect_count(shape, std::size(host)), allocator) {
    write(queue, host);
  }

  template <typename Host, typename = IfHost<Host>>
  Array(const Queue& queue, const Host& host, const Allocator& allocator = {})
      : Array(queue, Shape(std::size(host)), host, allocator) {}

  // Views the start of an existing buffer, without copying it.
  Array(const Buffer& buffer, const Shape& shape)
      : buffer_(detail::array_buffer(buffer, shape, sizeof(T))), shape_(shape) {
    detail::expect_aligned(buffer_, alignof(T));
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::size_t size() const { return shape_.count(); }
  [[nodiscard]] const Buffer& buffer() const { return buffer_; }
  [[nodiscard]] Handle native() const { return buffer_.native(); }

  // Returns the part that has `count` positions of the last dimension, from `first` on. It shares
  // this array's memory.
  [[nodiscard]] Array slice(std::size_t first, std::size_t count) const {
    const Buffer part = detail::slice_buffer(buffer_, shape_, first, count);
    return Array(part, detail::with_size(shape_, shape_.rank() - 1, count));
  }

  template <typename Host, typename = IfHost<Host>>
  void write(const Queue& queue, Host&& host, Blocking blocking = Blocking::yes) const {
    detail::expect_count(shape_, std::size(host));
    buffer_.write(queue, std::data(host), buffer_.size(), 0,
                  detail::blocking_for<Host>(host, blocking));
  }

  template <typename Host, typename = IfHost<Host>>
  void read(const Queue& queue, Host& host, Blocking blocking = Blocking::yes) const {
    detail::expect_count(shape_, std::size(host));
    buffer_.read(queue, std::data(host), buffer_.size(), 0, blocking);
  }

  template <typename Host, typename = IfHost<Host>>
  void read(const Queue& queue, Host&& host, Blocking blocking = Blocking::yes) const {
    read<std::remove_reference_t<Host>>(queue, host, detail::blocking_for<Host>(host, blocking));
  }

  void fill(const Queue& queue, const T& value, Blocking blocking = Blocking::yes) const {
    buffer_.fill(queue, std::addressof(value), sizeof value, blocking);
  }

  void copy_from(const Queue& queue, const Array& source, Blocking blocking = Blocking::yes) const {
    detail::expect_shape(shape_, source.shape_);
    buffer_.copy_from(queue, source.buffer_, blocking);
  }

  [[nodiscard]] std::vector<T> to_vector(const Queue& queue) const {
    std::vector<T> host(size());
    read(queue, host);
    return host;
  }

 private:
  Buffer buffer_;
  Shape shape_;
};

}  // namespace gpushim::compute

#endif
