#include "os.hpp"

#include <dlfcn.h>
#include <glob.h>
#include <link.h>
#include <pthread.h>
#include <sys/stat.h>
#include <cstdlib>

namespace gpushim::detail::os {

ThreadId this_thread() { return ThreadId(pthread_self()); }

const char* variable(const char* name) {
  const char* value = secure_getenv(name);
  return value != nullptr && *value != '\0' ? value : nullptr;
}

Entry entry_at(const char* path) {
  struct stat status{};
  if (stat(path, &status) != 0) return Entry::none;
  return S_ISDIR(status.st_mode) ? Entry::folder : Entry::file;
}

void* open_library(const char* name, Text& error) {
  // RTLD_NOW, because a symbol that fails to bind later would end the process.
  void* handle = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) error.add({dlerror()});
  return handle;
}

void close_library(void* handle) { dlclose(handle); }

void* find_symbol(void* handle, const char* symbol) {
  void* address = dlsym(handle, symbol);
  if (address == nullptr) dlerror();  // The host must not find our error in its own dlerror().
  return address;
}

void add_path_of(void* handle, Text& path) {
  const link_map* map = nullptr;
  if (dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0) path.add({map->l_name});
}

bool visit_folders(const char* root, const char* pattern, bool (*visit)(void*, const char*),
                   void* context) {
  Text query;
  for (const char* letter = root; *letter != '\0'; ++letter) {
    if (std::strchr("*?[\\", *letter) != nullptr) query.add({"\\"});
    query.add(letter, 1);
  }
  query.add({pattern});
  glob_t matches{};
  bool done = false;
  if (glob(query.c_str(), 0, nullptr, &matches) == 0) {
    for (std::size_t index = 0; index < matches.gl_pathc && !done; ++index) {
      done = visit(context, matches.gl_pathv[index]);
    }
  }
  globfree(&matches);
  return done;
}

}  // namespace gpushim::detail::os
