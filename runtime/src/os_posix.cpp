// Processes, files and the dynamic linker, on Linux.
#include <dlfcn.h>
#include <fcntl.h>
#include <glob.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cstdio>
#include <cstdlib>

#include "os.hpp"

namespace gpushim::detail::os {

Id this_thread() { return static_cast<Id>(pthread_self()); }
Id this_process() { return static_cast<Id>(getpid()); }

const char* variable(const char* name) {
  const char* value = secure_getenv(name);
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
    std::qsort(static_cast<void*>(matches.gl_pathv), matches.gl_pathc, sizeof(char*),
               [](const void* first, const void* second) {
                 return strverscmp(*static_cast<char* const*>(second),
                                   *static_cast<char* const*>(first));
               });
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

void add_system_folders(Text& folders) {
#ifdef __GLIBC__
  // Our own module's list, since its RUNPATH counts when it calls dlopen.
  Dl_info ignored{};
  void* module = nullptr;
  Dl_serinfo size{};
  if (dladdr1(reinterpret_cast<void*>(&add_system_folders), &ignored, &module, RTLD_DL_LINKMAP) ==
          0 ||
      dlinfo(module, RTLD_DI_SERINFOSIZE, &size) != 0) {
    return;
  }
  auto* list = static_cast<Dl_serinfo*>(std::malloc(size.dls_size));
  if (list != nullptr && dlinfo(module, RTLD_DI_SERINFOSIZE, list) == 0 &&
      dlinfo(module, RTLD_DI_SERINFO, list) == 0) {
    const Dl_serpath* paths = list->dls_serpath;
    for (unsigned index = 0; index < list->dls_cnt; ++index)
      folders.add_entry({paths[index].dls_name});
  }
  std::free(list);
#else
  (void)folders;
#endif
}

// Every format of the cache has each library's whole path as a C string.
void add_cached_folders(const char* stem, Text& folders) {
  const int file = open("/etc/ld.so.cache", O_RDONLY | O_CLOEXEC);
  if (file < 0) return;
  const off_t size = lseek(file, 0, SEEK_END);
  void* mapped =
      size > 0 ? mmap(nullptr, static_cast<std::size_t>(size), PROT_READ, MAP_PRIVATE, file, 0)
               : MAP_FAILED;
  close(file);
  if (mapped == MAP_FAILED) return;
  const char* end = static_cast<char*>(mapped) + size;
  for (const char* text = static_cast<char*>(mapped); text < end;) {
    const std::size_t length = strnlen(text, static_cast<std::size_t>(end - text));
    if (*text == '/' && text + length < end && after(file_name(text), stem) != nullptr) {
      Text folder;
      add_folder_of(text, folder);
      folders.add_entry({folder.c_str()});
    }
    text += length + 1;
  }
  munmap(mapped, static_cast<std::size_t>(size));
}

}  // namespace gpushim::detail::os
