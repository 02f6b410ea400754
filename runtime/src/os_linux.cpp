// The folders of Linux's dynamic linker.
#ifdef __ELF__
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>
#include <cstdlib>

#include "os.hpp"

namespace gpushim::detail::os {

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
void add_further_folders(const char* stem, Text& folders) {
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
#endif
