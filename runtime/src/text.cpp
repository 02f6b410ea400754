#include "text.hpp"

#include <cstdlib>

namespace gpushim::detail {

Text::~Text() { std::free(data_); }

void Text::add(const char* piece, std::size_t size) {
  if (exhausted_) return;
  auto* grown = static_cast<char*>(std::realloc(data_, size_ + size + 1));
  if (grown == nullptr) {
    std::free(data_);
    data_ = nullptr;
    size_ = 0;
    exhausted_ = true;
    return;
  }
  data_ = grown;
  std::memcpy(data_ + size_, piece, size);
  size_ += size;
  data_[size_] = '\0';
}

void Text::add(std::initializer_list<const char*> pieces) {
  for (const char* piece : pieces) add(piece, std::strlen(piece));
}

void Text::add_number(unsigned long number) {
  if (number >= 10) add_number(number / 10);
  const auto digit = static_cast<char>('0' + (number % 10));
  add(&digit, 1);
}

const char* Text::release() {
  const char* text = data_;
  data_ = nullptr;
  size_ = 0;
  return text;
}

}  // namespace gpushim::detail
