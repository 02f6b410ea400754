#include <limits>

#include "failure.hpp"

namespace gpushim::compute {

Shape::Shape(const std::vector<std::size_t>& sizes) {
  if (sizes.size() > max_rank) {
    detail::throw_misuse({"a shape has at most ", max_rank, " dimensions, not ", sizes.size()});
  }
  for (const std::size_t size : sizes) append(size, false);
}

void Shape::append(std::uint64_t size, bool is_negative) {
  if (is_negative) {
    detail::throw_misuse(
        {"a shape cannot have the negative size ", static_cast<std::int64_t>(size)});
  }
  constexpr std::size_t max_count = std::numeric_limits<std::size_t>::max();
  if (size > (count_ <= 1 ? max_count : max_count / count_)) {
    detail::throw_misuse({"the shape ", *this, " times ", size, " is too large to count"});
  }
  sizes_[rank_++] = static_cast<std::size_t>(size);
  count_ *= static_cast<std::size_t>(size);
}

}  // namespace gpushim::compute
