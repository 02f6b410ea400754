// Processes, files and the dynamic linker, on Linux and macOS.
#ifndef _WIN32
#include <dlfcn.h>
#include <glob.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cstdio>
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

void print_error(const char* text) { std::fputs(text, stderr); }

Entry entry_at(const char* path) {
  struct stat status{};
  if (stat(path, &status) != 0) return Entry::none;
  return S_ISDIR(status.st_mode) ? Entry::folder : Entry::file;
}

void add_real_path(const char* path, Text& real) {
  char* resolved = realpath(path, nullptr);
  real.add({resolved != nullptr ? resolved : path});
  std::free(resolved);
}

void add_matches(const char* start, const char* pattern, Text& paths) {
  Text query;
  for (const char* letter = start; *letter != '\0'; ++letter) {
    if (std::strchr("*?[\\", *letter) != nullptr) query.add({"\\"});
    query.add(letter, 1);
  }
  query.add({pattern});
  glob_t matches{};
  if (glob(query.c_str(), GLOB_NOSORT, nullptr, &matches) == 0) {
    sort_highest_first(matches.gl_pathv, matches.gl_pathc);
    for (std::size_t index = 0; index < matches.gl_pathc; ++index)
      paths.add_entry({matches.gl_pathv[index]});
  }
  globfree(&matches);
}

// Each failure takes its dlerror(), so that the host does not find it there.
void* open_library(const char* name, Text& error) {
  // RTLD_NOW, because a symbol that fails to bind later would end the process.
  void* handle = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  const char* text = handle == nullptr ? dlerror() : nullptr;
  if (text != nullptr) error.add({text});
  return handle;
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
