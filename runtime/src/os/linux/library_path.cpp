// The folders that glibc's dynamic linker searches, in its order.
#include "../os.hpp"
#if defined(__ELF__) && !defined(GPUSHIM_DETAIL_MUSL)
#include <dlfcn.h>

#include "../../support/paths.hpp"
#include "loader_cache.hpp"

namespace gpushim::detail::os {
namespace {

// RPATH, LD_LIBRARY_PATH and RUNPATH, and then the default folders. The cache is not among them.
Strings reported_folders(Arena& arena, [[maybe_unused]] void* module) {
  Strings folders(arena);
#ifdef __GLIBC__
#ifdef GPUSHIM_SHARED
  // A shared shim stands in for a library that the program would have linked.
  if (module == nullptr) module = dlopen(nullptr, RTLD_LAZY);
#endif
  // Each module has a RUNPATH of its own, so by default this asks about ours.
  Dl_info ignored;
  if (module == nullptr &&
      dladdr1(reinterpret_cast<void*>(&reported_folders), &ignored, &module, RTLD_DL_LINKMAP) == 0)
    return folders;
  Dl_serinfo size;
  errno = 0;
  const bool has_size = dlinfo(module, RTLD_DI_SERINFOSIZE, &size) == 0;
  // The loader parses a RUNPATH when it is first asked for it, which takes memory.
  arena.note_error(errno);
  auto* list =
      has_size ? reinterpret_cast<Dl_serinfo*>(arena.allocate<char>(size.dls_size)) : nullptr;
  if (list == nullptr) return folders;
  list->dls_size = size.dls_size;
  list->dls_cnt = size.dls_cnt;
  if (dlinfo(module, RTLD_DI_SERINFO, list) != 0) return folders;
  const Dl_serpath* paths = list->dls_serpath;
  for (unsigned index = 0; index < list->dls_cnt; ++index) folders.add(paths[index].dls_name);
#endif
  return folders;
}

bool looks_like_a_default(const char* folder) {
  const char* in_usr = after_prefix(folder, "/usr");
  const char* rest = in_usr != nullptr ? in_usr : folder;
  return equal(rest, "/lib") || equal(rest, "/lib64") ||
         (glob_matches("/lib/*-linux-*", rest) && !glob_matches("/lib/*/*", rest));
}

// The loader does not say where its default folders start, but they stand last and none repeats.
const char* const* first_default(Arena& arena, const Strings& folders) {
  Strings defaults(arena);
  const char* const* first = folders.end();
  while (first != folders.begin() && looks_like_a_default(first[-1]) &&
         !contains(defaults, first[-1]))
    defaults.add(*--first);
  return first;
}

}  // namespace

Strings library_path(Arena& arena, void* opener) {
  const Strings all = reported_folders(arena, opener);
  Strings folders(arena);
  folders.add_all(Span<const char*>{all.begin(), first_default(arena, all)});
  return folders;
}

Strings fallback_folders(Arena& arena, const char* prefix) {
  Strings folders = folders_in_loader_cache(arena, prefix);
  const Strings all = reported_folders(arena, nullptr);
  folders.add_all(Span<const char*>{first_default(arena, all), all.end()});
  return folders;
}

}  // namespace gpushim::detail::os
#endif
