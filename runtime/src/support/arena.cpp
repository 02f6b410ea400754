#include "arena.hpp"

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace gpushim::detail {

// The caller's bytes follow it.
struct alignas(std::max_align_t) Arena::Block {
  Block* earlier;
};

Arena::~Arena() {
  while (Block* block = newest_) {
    newest_ = block->earlier;
    std::free(block);
  }
}

Shortage shortage_in(int error) {
  if (error == EMFILE || error == ENFILE) return Shortage::descriptors;
  return error == ENOMEM ? Shortage::memory : Shortage::none;
}

void Arena::note_error(int error) {
  if (!exhausted()) shortage_ = shortage_in(error);
}

void* Arena::allocate_bytes(std::size_t size) {
  if (exhausted()) return nullptr;
  auto* block = static_cast<Block*>(std::calloc(1, sizeof(Block) + size));
  if (block == nullptr) {
    shortage_ = Shortage::memory;
    return nullptr;
  }
  block->earlier = newest_;
  newest_ = block;
  return block + 1;
}

const char* Arena::format(const char* pattern, ...) {
  std::va_list values;
  va_start(values, pattern);
  const int length = std::vsnprintf(nullptr, 0, pattern, values);
  va_end(values);
  const std::size_t size = static_cast<std::size_t>(length) + 1;
  char* text = length >= 0 ? allocate<char>(size) : nullptr;
  if (text == nullptr) return "";
  va_start(values, pattern);
  std::vsnprintf(text, size, pattern, values);
  va_end(values);
  return text;
}

const char* Arena::copy(const char* text) { return copy(text, std::strlen(text)); }

const char* Arena::copy(const char* text, std::size_t length) {
  char* kept = allocate<char>(length + 1);
  return kept != nullptr ? static_cast<char*>(std::memcpy(kept, text, length)) : "";
}

}  // namespace gpushim::detail
