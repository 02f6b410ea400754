// A growing array in an Arena. std::vector would need the C++ library.
#pragma once

#include <gpushim/detail/lists.hpp>

#include "arena.hpp"

namespace gpushim::detail {

// For items that need no destructor. If memory has run out, adding one does nothing.
template <typename Item>
class Vector {
 public:
  explicit Vector(Arena& arena) : arena_(&arena) {}

  void add(const Item& item) {
    if (size_ == capacity_ && !grow()) return;
    items_[size_++] = item;
  }

  template <typename Range>
  void add_all(const Range& range) {
    for (const Item& item : range) add(item);
  }

  [[nodiscard]] Item* begin() const { return items_; }
  [[nodiscard]] Item* end() const { return items_ + size_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Span<Item> span() const { return {begin(), end()}; }

 private:
  bool grow() {
    const std::size_t capacity = capacity_ == 0 ? 8 : 2 * capacity_;
    Item* larger = arena_->allocate<Item>(capacity);
    if (larger == nullptr) return false;
    for (std::size_t index = 0; index < size_; ++index) larger[index] = items_[index];
    items_ = larger;
    capacity_ = capacity;
    return true;
  }

  Arena* arena_;
  Item* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

using Strings = Vector<const char*>;

}  // namespace gpushim::detail
