// The folders that Linux's dynamic linker searches.
#ifdef __ELF__
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../../support/paths.hpp"
#include "../os.hpp"

namespace gpushim::detail::os {

Strings library_path(Arena& arena) {
  Strings folders(arena);
#ifdef __GLIBC__
  // It asks about the module that this code is part of, whose RUNPATH counts when it calls dlopen.
  Dl_info ignored;
  void* module = nullptr;
  Dl_serinfo size;
  if (dladdr1(reinterpret_cast<void*>(&library_path), &ignored, &module, RTLD_DL_LINKMAP) == 0 ||
      dlinfo(module, RTLD_DI_SERINFOSIZE, &size) != 0) {
    return folders;
  }
  auto* list = reinterpret_cast<Dl_serinfo*>(arena.allocate<char>(size.dls_size));
  if (list == nullptr) return folders;
  list->dls_size = size.dls_size;
  list->dls_cnt = size.dls_cnt;
  if (dlinfo(module, RTLD_DI_SERINFO, list) != 0) return folders;
  const Dl_serpath* paths = list->dls_serpath;
  for (unsigned index = 0; index < list->dls_cnt; ++index) folders.add(paths[index].dls_name);
#endif
  return folders;
}

// Every format of the loader's cache has each library's whole path as a C string.
Strings fallback_folders(Arena& arena, const char* prefix) {
  constexpr const char* cache = "/etc/ld.so.cache";
  Strings folders(arena);
  struct stat status{};
  if (stat(cache, &status) != 0) return folders;
  const auto size = static_cast<std::size_t>(status.st_size);
  char* start = arena.allocate<char>(size + 1);
  const int file = start != nullptr ? open(cache, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0) return folders;
  const char* end = start + pread(file, start, size, 0);
  close(file);
  for (const char* text = start; text < end; text += std::strlen(text) + 1) {
    if (*text != '/' || !starts_with(file_name(text), prefix)) continue;
    const char* folder = folder_of(arena, text);
    if (!contains(folders, folder)) folders.add(folder);
  }
  return folders;
}

}  // namespace gpushim::detail::os
#endif
