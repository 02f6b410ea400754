// Typed views of the lists that a binding and the runtime hand to each other.
#ifndef GPUSHIM_DETAIL_LISTS_HPP
#define GPUSHIM_DETAIL_LISTS_HPP

#include "compiler.h"

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail {

// The string that follows this one's NUL in a packed list.
const char* next_packed(const char* entry) noexcept;

struct EndOfList {};

// Strings packed into one literal, as in "first\0" "second\0". An empty string ends the list.
// Unlike an array of pointers, it needs no relocation when the program starts.
class StringList {
 public:
  struct Iterator {
    const char* entry;

    const char* operator*() const { return entry; }
    void operator++() { entry = next_packed(entry); }
    bool operator!=(EndOfList /*end*/) const { return *entry != '\0'; }
  };

  constexpr StringList(const char* packed = "") : packed_(packed) {}

  [[nodiscard]] Iterator begin() const { return {packed_}; }
  [[nodiscard]] EndOfList end() const { return {}; }
  [[nodiscard]] const char* front() const { return packed_; }

 private:
  const char* packed_;
};

// A packed list that is read two strings at a time, into a struct with two members.
template <typename Pair>
class PairList {
 public:
  struct Iterator {
    const char* first;

    Pair operator*() const { return {first, next_packed(first)}; }
    void operator++() { first = next_packed(next_packed(first)); }
    bool operator!=(EndOfList /*end*/) const { return *first != '\0'; }
  };

  constexpr PairList(const char* packed = "") : packed_(packed) {}

  [[nodiscard]] Iterator begin() const { return {packed_}; }
  [[nodiscard]] EndOfList end() const { return {}; }

 private:
  const char* packed_;
};

// Items that something else owns.
template <typename Item>
struct Span {
  const Item* first = nullptr;
  const Item* last = nullptr;

  [[nodiscard]] const Item* begin() const { return first; }
  [[nodiscard]] const Item* end() const { return last; }
};

}  // namespace gpushim::detail

GPUSHIM_DETAIL_END_HIDDEN

#endif
