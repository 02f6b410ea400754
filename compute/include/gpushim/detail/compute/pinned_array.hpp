// Host memory that a device can copy at full speed, and while it runs kernels.
#ifndef GPUSHIM_DETAIL_COMPUTE_PINNED_ARRAY_HPP
#define GPUSHIM_DETAIL_COMPUTE_PINNED_ARRAY_HPP

#include <cstddef>
#include <memory>
#include <type_traits>

#include "device.hpp"

namespace gpushim::compute {

namespace detail {
std::shared_ptr<void> allocate_pinned(const Context& context, std::size_t count,
                                      std::size_t element_size);
}

// A contiguous container. Like the layer's other objects, a copy refers to the same memory.
template <typename T>
class PinnedArray : public detail::Shared<void> {
  static_assert(std::is_trivially_copyable_v<T>, "an array's elements are copied as bytes");

 public:
  // The elements are not initialised.
  PinnedArray(const Context& context, std::size_t size)
      : Shared(detail::allocate_pinned(context, size, sizeof(T))), size_(size) {}

  [[nodiscard]] T* data() const { return static_cast<T*>(state_.get()); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* begin() const { return data(); }
  [[nodiscard]] T* end() const { return data() + size_; }
  T& operator[](std::size_t index) const { return data()[index]; }

 private:
  std::size_t size_;
};

}  // namespace gpushim::compute

#endif
