// Processes, files and the dynamic linker, on Linux and macOS.
#ifndef _WIN32
#include <dlfcn.h>
#include <glob.h>
#include <pthread.h>
#include <unistd.h>
#include <cstdlib>

#include "os.hpp"

namespace gpushim::detail::os {

Id this_thread() { return (Id)pthread_self(); }  // A number here, and a pointer there.
Id this_process() { return static_cast<Id>(getpid()); }

const char* variable(const char* name) {
#ifdef __APPLE__
  const char* value = issetugid() == 0 ? std::getenv(name) : nullptr;
#else
  const char* value = secure_getenv(name);
#endif
  return value != nullptr && *value != '\0' ? value : nullptr;
}

void print_error(const char* text) {
  if (::write(STDERR_FILENO, text, std::strlen(text)) < 0) return;
}

const char* real_path(Arena& arena, const char* path) {
  char* resolved = realpath(path, nullptr);
  const char* copy = arena.format("%s", resolved != nullptr ? resolved : path);
  std::free(resolved);
  return copy;
}

List with_matches(Arena& arena, List list, const char* start, const char* pattern) {
  char* escaped = arena.allocate(2 * std::strlen(start));
  if (escaped == nullptr) return list;
  for (char* end = escaped; *start != '\0'; *end++ = *start++) {
    if (*start == '*' || *start == '?' || *start == '[' || *start == '\\') *end++ = '\\';
  }
  glob_t matches{};
  if (glob(arena.format("%s%s", escaped, pattern), GLOB_NOSORT, nullptr, &matches) == 0) {
    sort_highest_first(matches.gl_pathv, matches.gl_pathc);
    for (std::size_t index = 0; index < matches.gl_pathc; ++index)
      list = arena.append(list, matches.gl_pathv[index]);
  }
  globfree(&matches);
  return list;
}

// Each failure takes its dlerror(), so that the host does not find it there.
Opened open_library(Arena& arena, const char* name) {
  // RTLD_NOW, because a symbol that fails to bind later would end the process.
  void* handle = *name != '\0' ? dlopen(name, RTLD_NOW | RTLD_LOCAL) : nullptr;
  const char* text = handle == nullptr ? dlerror() : nullptr;
  return {handle, text != nullptr ? arena.format("%s", text) : ""};
}

void* open_if_loaded(const char* path) {
  void* handle = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) dlerror();
  return handle;
}

void close_library(void* handle) { dlclose(handle); }

void* find_symbol(void* handle, const char* symbol) {
  void* address = dlsym(handle, symbol);
  if (address == nullptr) dlerror();
  return address;
}

}  // namespace gpushim::detail::os
#endif
