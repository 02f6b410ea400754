// Device memory with a type and a shape.
#ifndef GPUSHIM_DETAIL_COMPUTE_ARRAY_HPP
#define GPUSHIM_DETAIL_COMPUTE_ARRAY_HPP

#include <cstddef>
#include <iterator>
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

Buffer array_buffer(const Buffer& buffer, const Shape& shape, std::size_t element_size);
Buffer allocate_array(const Queue& queue, const Shape& shape, std::size_t element_size,
                      const Allocator& allocator);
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
      : buffer_(detail::allocate_array(queue, shape, sizeof(T), allocator)), shape_(shape) {}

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
      : buffer_(detail::array_buffer(buffer, shape, sizeof(T))), shape_(shape) {}

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::size_t size() const { return shape_.count(); }
  [[nodiscard]] const Buffer& buffer() const { return buffer_; }
  [[nodiscard]] Handle native() const { return buffer_.native(); }

  // Writing from a temporary always blocks, because the temporary is destroyed after the call.
  template <typename Host, typename = IfHost<Host>>
  void write(const Queue& queue, Host&& host, Blocking blocking = Blocking::yes) const {
    detail::expect_count(shape_, std::size(host));
    buffer_.write(queue, std::data(host), buffer_.size(), 0,
                  std::is_lvalue_reference_v<Host> ? blocking : Blocking::yes);
  }

  template <typename Host, typename = IfHost<Host>>
  void read(const Queue& queue, Host& host, Blocking blocking = Blocking::yes) const {
    detail::expect_count(shape_, std::size(host));
    buffer_.read(queue, std::data(host), buffer_.size(), 0, blocking);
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
