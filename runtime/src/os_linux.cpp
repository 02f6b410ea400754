// The folders of Linux's dynamic linker.
#ifdef __ELF__
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os.hpp"

namespace gpushim::detail::os {

List system_folders([[maybe_unused]] Arena& arena) {
  List folders = "";
#ifdef __GLIBC__
  // Our own module's list, since its RUNPATH counts when it calls dlopen.
  Dl_info ignored;
  void* module = nullptr;
  Dl_serinfo size;
  if (dladdr1(reinterpret_cast<void*>(&system_folders), &ignored, &module, RTLD_DL_LINKMAP) == 0 ||
      dlinfo(module, RTLD_DI_SERINFOSIZE, &size) != 0) {
    return folders;
  }
  auto* list = reinterpret_cast<Dl_serinfo*>(arena.allocate(size.dls_size));
  if (list == nullptr) return folders;
  list->dls_size = size.dls_size;
  list->dls_cnt = size.dls_cnt;
  if (dlinfo(module, RTLD_DI_SERINFO, list) != 0) return folders;
  const Dl_serpath* paths = list->dls_serpath;
  for (unsigned index = 0; index < list->dls_cnt; ++index)
    folders = arena.append(folders, paths[index].dls_name);
#endif
  return folders;
}

// Every format of the cache has each library's whole path as a C string.
List with_further_folders(Arena& arena, List list, const char* stem) {
  constexpr const char* cache = "/etc/ld.so.cache";
  struct stat status;
  if (stat(cache, &status) != 0) return list;
  const auto size = static_cast<std::size_t>(status.st_size);
  char* start = arena.allocate(size);
  const int file = start != nullptr ? open(cache, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0) return list;
  const char* end = start + pread(file, start, size, 0);
  close(file);
  for (const char* text = start; text < end; text = next(text)) {
    if (*text != '/' || after(file_name(text), stem) == nullptr) continue;
    const char* folder = folder_of(arena, text);
    if (!has_entry(list, folder)) list = arena.append(list, folder);
  }
  return list;
}

}  // namespace gpushim::detail::os
#endif
