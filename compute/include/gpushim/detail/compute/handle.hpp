// Handle, which holds any vendor's handle, and the base class of the layer's own objects.
#ifndef GPUSHIM_DETAIL_COMPUTE_HANDLE_HPP
#define GPUSHIM_DETAIL_COMPUTE_HANDLE_HPP

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

namespace gpushim::compute {

// Converts to and from any of the vendors' handles: CUstream stream = queue.native();
class Handle {
  template <typename Native>
  using IfNative = std::enable_if_t<std::is_pointer_v<Native> || std::is_integral_v<Native>>;

 public:
  Handle(std::nullptr_t /*none*/ = nullptr) {}

  template <typename Native, typename = IfNative<Native>>
  Handle(Native native) {
    if constexpr (std::is_pointer_v<Native>) {
      bits_ = reinterpret_cast<std::uintptr_t>(native);
    } else {
      bits_ = static_cast<std::uintptr_t>(native);
    }
  }

  template <typename Native, typename = IfNative<Native>>
  operator Native() const {
    if constexpr (std::is_pointer_v<Native>) {
      return reinterpret_cast<Native>(bits_);  // NOLINT(performance-no-int-to-ptr)
    } else {
      return static_cast<Native>(bits_);
    }
  }

  friend bool operator==(Handle left, Handle right) { return left.bits_ == right.bits_; }
  friend bool operator!=(Handle left, Handle right) { return !(left == right); }

 private:
  std::uintptr_t bits_ = 0;
};

namespace detail {

// Copies share one state. A move copies too, so an object is never empty.
template <typename State>
class Shared {
 public:
  explicit Shared(std::shared_ptr<State> state) : state_(std::move(state)) {}
  Shared(const Shared&) = default;
  Shared& operator=(const Shared&) = default;

  friend const std::shared_ptr<State>& gpushim_detail_state(const Shared& object) {
    return object.state_;
  }

 protected:
  ~Shared() = default;

  std::shared_ptr<State> state_;
};

}  // namespace detail
}  // namespace gpushim::compute

#endif
