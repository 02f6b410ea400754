#include "text.hpp"

#include <cstdarg>
#include <cstdlib>

#include "os.hpp"

namespace gpushim::detail {
namespace {

// Gives the length, and writes the text too unless `out` is null.
std::size_t fill_in(char* out, const char* pattern, std::va_list values) {
  std::size_t size = 0;
  const auto put = [&](char letter) {
    if (out != nullptr) out[size] = letter;
    ++size;
  };
  for (; *pattern != '\0'; ++pattern) {
    if (*pattern != '%') {
      put(*pattern);
    } else if (*++pattern == 'd') {
      const unsigned number = va_arg(values, unsigned);
      unsigned place = 1;
      while (number / place >= 10) place *= 10;
      for (; place != 0; place /= 10) put(static_cast<char>('0' + (number / place % 10)));
    } else {
      unsigned limit = ~0U;
      if (*pattern == '.') {
        limit = va_arg(values, unsigned);
        pattern += 2;
      }
      for (const char* text = va_arg(values, const char*); limit-- != 0 && *text != '\0';)
        put(*text++);
    }
  }
  return size;
}

std::size_t size_of(List list) {
  List end = list;
  while (*end != '\0') end = next(end);
  return static_cast<std::size_t>(end - list);
}

std::size_t digits_in(const char* text) {
  std::size_t count = 0;
  while (text[count] >= '0' && text[count] <= '9') ++count;
  return count;
}

bool is_higher(const char* first, const char* second) {
  for (;; ++first, ++second) {
    if (digits_in(first) != digits_in(second)) return digits_in(first) > digits_in(second);
    if (*first != *second || *first == '\0') return *first > *second;
  }
}

}  // namespace

struct Arena::Block {
  Block* earlier;
};

Arena::~Arena() {
  while (Block* block = newest_) {
    newest_ = block->earlier;
    std::free(block);
  }
}

char* Arena::allocate(std::size_t size) {
  auto* block =
      static_cast<Block*>(exhausted_ ? nullptr : std::calloc(1, sizeof(Block) + size + 2));
  exhausted_ = block == nullptr;
  if (exhausted_) return nullptr;
  block->earlier = newest_;
  newest_ = block;
  return reinterpret_cast<char*>(block + 1);
}

const char* Arena::format(const char* pattern, ...) {
  std::va_list values;
  va_start(values, pattern);
  char* text = allocate(fill_in(nullptr, pattern, values));
  va_end(values);
  va_start(values, pattern);
  fill_in(text, pattern, values);
  va_end(values);
  return text != nullptr ? text : "";
}

const char* Arena::start_of(const char* text, std::size_t length) {
  return format("%.*s", static_cast<int>(length), text);
}

List Arena::append(List list, const char* entry) {
  const std::size_t size = size_of(list);
  const std::size_t length = std::strlen(entry);
  char* longer = allocate(size + length);
  if (longer == nullptr) return "";
  std::memcpy(longer, list, size);
  std::memcpy(longer + size, entry, length + 1);
  return longer;
}

List keep(List list) {
  const std::size_t size = size_of(list);
  void* copy = size != 0 ? std::calloc(1, size + 1) : nullptr;
  return static_cast<List>(copy != nullptr ? std::memcpy(copy, list, size) : nullptr);
}

List next(List entry) { return entry + std::strlen(entry) + 1; }

// Not strcmp: each function of the C library costs a look-up on its first call, and more bytes in
// the program than a loop does.
bool equal(const char* first, const char* second) {
  const char* rest = after(first, second);
  return rest != nullptr && *rest == '\0';
}

const char* after(const char* text, const char* prefix) {
  for (; *prefix != '\0'; ++prefix, ++text) {
    if (*text != *prefix) return nullptr;
  }
  return text;
}

const char* file_name(const char* path) {
  const char* name = path;
  for (; *path != '\0'; ++path) {
    if (os::is_separator(*path)) name = path + 1;
  }
  return name;
}

const char* folder_of(Arena& arena, const char* path) {
  return arena.start_of(path, static_cast<std::size_t>(file_name(path) - path));
}

const char* path_in(Arena& arena, const char* folder, const char* name) {
  auto length = static_cast<int>(std::strlen(folder));
  while (length > 0 && os::is_separator(folder[length - 1])) --length;
  return arena.format("%.*s%s%s", length, folder, os::separator, file_name(name));
}

bool has_entry(List list, const char* entry) {
  while (*list != '\0' && !equal(list, entry)) list = next(list);
  return *list != '\0';
}

const char* paired_with(List pairs, const char* key) {
  while (*pairs != '\0' && !equal(pairs, key)) pairs = next(next(pairs));
  return *pairs != '\0' ? next(pairs) : nullptr;
}

void sort_highest_first(char** names, std::size_t count) {
  for (std::size_t sorted = 1; sorted < count; ++sorted) {
    char* name = names[sorted];
    std::size_t place = sorted;
    for (; place > 0 && is_higher(name, names[place - 1]); --place) names[place] = names[place - 1];
    names[place] = name;
  }
}

// Not strtol, whose symbol in newer C libraries would tie the program to them.
gpushim_version_number parse_version(const char* text) {
  gpushim_version_number version{};
  for (int* part = &version.major;; ++text) {
    if (*text == '.' && part == &version.major) {
      part = &version.minor;
    } else if (*text >= '0' && *text <= '9' && *part < 100000) {
      *part = (*part * 10) + (*text - '0');
    } else {
      return version;
    }
  }
}

}  // namespace gpushim::detail
