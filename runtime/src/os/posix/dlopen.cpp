// The dynamic linker, on Linux and macOS. Each failure takes its dlerror(), so that the host does
// not find it there later.
#ifndef _WIN32
#include <dlfcn.h>
#include <sys/statvfs.h>
#include <initializer_list>

#include "../os.hpp"

namespace gpushim::detail::os {
namespace {

bool mentions_any(const char* message, std::initializer_list<const char*> phrases) {
  for (const char* phrase : phrases) {
    if (std::strstr(message, phrase) != nullptr) return true;
  }
  return false;
}

bool may_run_code_from([[maybe_unused]] const char* path) {
#ifdef ST_NOEXEC
  struct statvfs mount{};
  return statvfs(path, &mount) != 0 || (mount.f_flag & ST_NOEXEC) == 0;
#else
  return true;
#endif
}

// The loader gives only words. What is not known here is still reported in those words.
OpenFailure classify(const char* path, const char* message, int error) {
  if (mentions_any(message, {std::strerror(EMFILE), std::strerror(ENFILE)}))
    return OpenFailure::descriptors;
  if (error == ENOMEM || mentions_any(message, {std::strerror(ENOMEM), "out of memory"}))
    return OpenFailure::memory;
  if (mentions_any(message, {"failed to map segment", "cannot map zero-fill"}))
    return may_run_code_from(path) ? OpenFailure::memory : OpenFailure::other;
  if (is_musl && mentions_any(message, {"(needed by "})) return OpenFailure::dependency;
  return mentions_any(message, {std::strerror(ENOENT), "undefined symbol", "not found",
                                "not loaded", "wrong ELF class"})
             ? OpenFailure::dependency
             : OpenFailure::other;
}

}  // namespace

OpenResult open_library(Arena& arena, const char* name) {
  // An empty name would open the program itself.
  if (*name == '\0') return {};
  errno = 0;
  // RTLD_NOW, because a symbol that fails to bind later would end the process.
  if (void* handle = dlopen(name, RTLD_NOW | RTLD_LOCAL)) return {handle};
  // glibc's words can hide a failed allocation, and dlerror changes errno.
  const int error = errno;
  const char* words = dlerror();
  const char* message = words != nullptr ? arena.copy(words) : "";
  return {nullptr, message, classify(name, message, error)};
}

void* open_if_loaded(Arena& arena, const char* path) {
  errno = 0;
  // The program's own path is empty, which musl refuses.
  void* handle = dlopen(is_musl && *path == '\0' ? nullptr : path, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) {
    arena.note_error(errno);
    dlerror();
  }
  return handle;
}

void close_library(void* handle) { dlclose(handle); }

}  // namespace gpushim::detail::os
#endif
