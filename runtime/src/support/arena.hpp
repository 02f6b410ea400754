// Memory and strings that are freed together.
#pragma once

#include <cstddef>

#if defined(__GNUC__) || defined(__clang__)
#define GPUSHIM_DETAIL_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define GPUSHIM_DETAIL_PRINTF(index)
#endif

namespace gpushim::detail {

enum class Shortage { none, memory, descriptors };

// What an errno says that the process has run out of.
Shortage shortage_in(int error);

// Once one allocation has failed, every later one does, and every string is empty. So a path is
// never cut short, and a caller can look at exhausted() once, at the end of its work.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  // Zeroed, or null.
  template <typename Item>
  Item* allocate(std::size_t count) {
    return static_cast<Item*>(allocate_bytes(count * sizeof(Item)));  // NOLINT(bugprone-sizeof-*)
  }

  const char* format(const char* pattern, ...) GPUSHIM_DETAIL_PRINTF(2);
  const char* copy(const char* text);
  const char* copy(const char* text, std::size_t length);

  // Exhausts the arena if a call of the system failed for want of memory or descriptors, since the
  // caller's work is then incomplete too.
  void note_error(int error);

  [[nodiscard]] Shortage shortage() const { return shortage_; }
  [[nodiscard]] bool exhausted() const { return shortage_ != Shortage::none; }

 private:
  struct Block;

  void* allocate_bytes(std::size_t size);

  Block* newest_ = nullptr;
  Shortage shortage_ = Shortage::none;
};

}  // namespace gpushim::detail
