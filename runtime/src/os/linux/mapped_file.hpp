// A file's bytes, for as long as a scope lasts.
#pragma once
#ifdef __ELF__

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>

#include "../../support/arena.hpp"

namespace gpushim::detail::os {

// A file that cannot be read is empty.
class MappedFile {
 public:
  MappedFile(Arena& arena, const char* path) {
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
      arena.note_error(errno);
      return;
    }
    struct stat status{};
    const auto size = fstat(file, &status) == 0 ? static_cast<std::size_t>(status.st_size) : 0;
    void* start = size != 0 ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0) : nullptr;
    if (start == MAP_FAILED) {
      arena.note_error(errno);
    } else {
      data_ = static_cast<char*>(start);
      size_ = size;
    }
    close(file);
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile() {
    if (data_ != nullptr) munmap(data_, size_);
  }

  [[nodiscard]] const char* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  char* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace gpushim::detail::os
#endif
