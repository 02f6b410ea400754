// What a launch knows about each of its arguments.
#ifndef GPUSHIM_DETAIL_COMPUTE_ARGUMENT_HPP
#define GPUSHIM_DETAIL_COMPUTE_ARGUMENT_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>

#include "array.hpp"

namespace gpushim::compute {

// As an argument, gives each group of the launch that many bytes of local memory.
class LocalMemory {
 public:
  explicit LocalMemory(std::size_t size) : size_(size) {}

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::size_t size_;
};

namespace detail {

// The type of a value or of a buffer's elements. It leaves out whether an integer is signed.
struct ValueType {
  enum class Kind : std::uint16_t { unknown, integer, floating, structure };

  [[nodiscard]] constexpr bool is_vector() const { return lanes > 1; }

  // A launch does this for each argument, and the members leave no padding.
  friend bool operator==(const ValueType& left, const ValueType& right) {
    return std::memcmp(&left, &right, sizeof left) == 0;
  }

  std::uint32_t size = 0;
  Kind kind = Kind::unknown;
  std::uint8_t lane_size = 0;  // Both are 0 for a structure.
  std::uint8_t lanes = 0;
};

// The numbers that a type is made of, or void. std::array and std::complex count as vectors.
template <typename T, typename = void>
struct LaneOf {
  using Type = std::conditional_t<std::is_arithmetic_v<T> || std::is_enum_v<T>, T, void>;
};
template <typename T, std::size_t Count>
struct LaneOf<std::array<T, Count>, std::enable_if_t<(Count > 0 && Count <= 16)>> : LaneOf<T> {};
template <template <typename> class Complex, typename T>
struct LaneOf<Complex<T>,
              std::enable_if_t<std::is_floating_point_v<T> &&
                               std::is_same_v<decltype(std::declval<Complex<T>>().imag()), T>>> {
  using Type = std::conditional_t<sizeof(Complex<T>) == 2 * sizeof(T), T, void>;
};

template <typename T>
constexpr ValueType value_type_of() {
  using Lane = typename LaneOf<T>::Type;
  if constexpr (std::is_void_v<Lane>) {
    return {sizeof(T), ValueType::Kind::structure, 0, 0};
  } else {
    constexpr std::size_t size = sizeof(T);
    return {size,
            std::is_floating_point_v<Lane> ? ValueType::Kind::floating : ValueType::Kind::integer,
            sizeof(Lane), static_cast<std::uint8_t>(size / sizeof(Lane))};
  }
}

struct ArgumentInfo {
  enum class Kind { unknown, buffer, value, local_memory };

  Kind kind = Kind::unknown;
  std::size_t size = 0;  // For a buffer, the size of its native handle.
  ValueType type;
};

struct Argument {
  const void* address;  // Points to the value, or to the buffer's BufferState.
  ArgumentInfo info;
};

// A launch's arguments, as two arrays because CUDA and HIP take an array of addresses. Element 0 is
// reserved for the sizes that a portable kernel gets, so the user's arguments start at 1.
struct Arguments {
  const void** addresses;
  ArgumentInfo* infos;
  std::size_t count;             // Includes element 0.
  std::size_t local_memory = 0;  // From a last LocalMemory, which `count` then leaves out.
};

inline Argument argument(const Buffer& buffer) {
  return {gpushim_detail_state(buffer).get(), {ArgumentInfo::Kind::buffer, sizeof(void*), {}}};
}

template <typename T>
Argument argument(const Array<T>& array) {
  return {gpushim_detail_state(array.buffer()).get(),
          {ArgumentInfo::Kind::buffer, sizeof(void*), value_type_of<T>()}};
}

inline Argument argument(const LocalMemory& memory) {
  return {nullptr, {ArgumentInfo::Kind::local_memory, memory.size(), {}}};
}

template <typename T, typename = std::enable_if_t<!std::is_convertible_v<const T*, const Buffer*>>>
Argument argument(const T& value) {
  static_assert(!std::is_pointer_v<std::decay_t<T>> && std::is_trivially_copyable_v<T>,
                "a kernel takes a Buffer, an Array or a plain value; Buffer::wrap takes a pointer, "
                "and an ArrayView is passed as its array() and its layout()");
  return {std::addressof(value), {ArgumentInfo::Kind::value, sizeof value, value_type_of<T>()}};
}

}  // namespace detail
}  // namespace gpushim::compute

#endif
