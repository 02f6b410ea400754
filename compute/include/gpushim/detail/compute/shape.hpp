// The sizes of an array, of a launch, or of a launch's groups.
#ifndef GPUSHIM_DETAIL_COMPUTE_SHAPE_HPP
#define GPUSHIM_DETAIL_COMPUTE_SHAPE_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace gpushim::compute {

// Dimension 0 varies fastest.
class Shape {
 public:
  static constexpr std::size_t max_rank = 8;

  Shape() = default;

  template <typename... Sizes, typename = std::enable_if_t<(std::is_integral_v<Sizes> && ...)>>
  Shape(Sizes... sizes) {
    static_assert(sizeof...(Sizes) <= max_rank, "a shape has at most 8 dimensions");
    // Compilers warn about `sizes < 0` for an unsigned type.
    (append(static_cast<std::uint64_t>(sizes), sizes < Sizes{1} && sizes != Sizes{0}), ...);
  }

  explicit Shape(const std::vector<std::size_t>& sizes);

  [[nodiscard]] std::size_t rank() const { return rank_; }

  // The product of the sizes.
  [[nodiscard]] std::size_t count() const { return count_; }

  // Returns 1 for a dimension past the rank.
  std::size_t operator[](std::size_t dimension) const {
    return dimension < max_rank ? sizes_[dimension] : 1;
  }

  friend bool operator==(const Shape& left, const Shape& right) {
    return left.rank_ == right.rank_ && left.sizes_ == right.sizes_;
  }
  friend bool operator!=(const Shape& left, const Shape& right) { return !(left == right); }

 private:
  // Adds a dimension. Throws if the size was negative, or if count() would overflow.
  void append(std::uint64_t size, bool is_negative);

  std::array<std::size_t, max_rank> sizes_{1, 1, 1, 1, 1, 1, 1, 1};
  std::size_t rank_ = 0;
  std::size_t count_ = 1;
};

}  // namespace gpushim::compute

#endif
