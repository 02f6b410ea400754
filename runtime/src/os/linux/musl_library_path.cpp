// The folders that musl's dynamic linker searches, in its order. It has no dlinfo request for them,
// so this reads what it reads.
#include "../os.hpp"
#ifdef GPUSHIM_DETAIL_MUSL
#include <dlfcn.h>
#include <sys/auxv.h>
#include <sys/utsname.h>
#include <cstdio>
#include <cstdlib>

#include "../../support/paths.hpp"
#include "elf.hpp"

namespace gpushim::detail::os {
namespace {

// An empty entry is not the working directory, as it is for glibc.
Strings folders_in(Arena& arena, const char* list) {
  Strings folders(arena);
  for (const char* folder : split(arena, list, ":\n")) {
    const bool is_working_directory = equal(path_in(arena, folder, ""), "./");
    folders.add(is_working_directory ? "." : folder);
  }
  return folders;
}

// Adds the file's strings, which NULs separate. Returns the errno if it cannot be opened, or 0.
int read_strings(Arena& arena, const char* path, Strings& strings) {
  std::FILE* file = std::fopen(path, "re");
  if (file == nullptr) {
    arena.note_error(errno);
    return errno;
  }
  char* text = nullptr;
  std::size_t capacity = 0;
  while (getdelim(&text, &capacity, '\0', file) >= 0) strings.add(arena.copy(text));
  if (std::ferror(file) != 0) arena.note_error(errno);
  std::free(text);
  std::fclose(file);
  return 0;
}

// As in "ld-musl-x86_64.so.1 OPTION... PROGRAM". Otherwise the kernel loads the linker itself.
bool linker_is_the_command() { return getauxval(AT_BASE) == 0; }

// As that command spelled it.
const char* name_of_program() {
  const link_map* map = nullptr;
  if (dlinfo(dlopen(nullptr, RTLD_LAZY), RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) return "";
  return map->l_name;
}

// The linker's own option, which replaces LD_LIBRARY_PATH. Null if it was not given.
const char* library_path_option(Arena& arena) {
  Strings words(arena);
  if (linker_is_the_command()) read_strings(arena, "/proc/self/cmdline", words);
  const char* list = nullptr;
  const char* previous = "";
  for (const char* word : words) {
    if (equal(word, name_of_program())) break;
    if (equal(previous, "--library-path")) list = word;
    if (const char* value = after_prefix(word, "--library-path=")) list = value;
    previous = word;
  }
  return list;
}

// The linker keeps the value that the process started with, whatever setenv has done since.
const char* users_library_path(Arena& arena) {
  if (getauxval(AT_SECURE) != 0) return nullptr;
  if (const char* list = library_path_option(arena)) return list;
  Strings settings(arena);
  if (read_strings(arena, "/proc/self/environ", settings) != 0) return variable("LD_LIBRARY_PATH");
  for (const char* setting : settings) {
    if (const char* list = after_prefix(setting, "LD_LIBRARY_PATH=")) return list;
  }
  return nullptr;
}

// What $ORIGIN stands for in a module's run path. Null if that is unknown or cannot be trusted.
const char* origin_of(Arena& arena, const Module& module) {
  const char* file = module.path;
  if (*file == '\0')
    file = linker_is_the_command() ? name_of_program() : real_path(arena, program_path(arena));
  // A relative path may be from an earlier working directory.
  if (!is_absolute(file) &&
      (getauxval(AT_SECURE) != 0 || inspect(arena, file).kind != FileKind::library))
    return nullptr;
  return parent_of(arena, absolute_path(arena, file));
}

// RUNPATH, or else RPATH, which means the same here. A variable other than $ORIGIN voids all of it.
const char* run_path_of(Arena& arena, const Module& module) {
  elf::Address offset = elf::dynamic_value(module.dynamic, DT_RUNPATH);
  if (offset == 0) offset = elf::dynamic_value(module.dynamic, DT_RPATH);
  if (offset == 0) return nullptr;
  const char* rest = module.table<char>(DT_STRTAB) + offset;
  const char* expanded = "";
  while (const char* mark = std::strchr(rest, '$')) {
    const char* after = after_prefix(mark, "$ORIGIN");
    if (after == nullptr) after = after_prefix(mark, "${ORIGIN}");
    const char* origin = after != nullptr ? origin_of(arena, module) : nullptr;
    if (origin == nullptr) return nullptr;
    expanded = arena.format("%s%.*s%s", expanded, static_cast<int>(mark - rest), rest, origin);
    rest = after;
  }
  return arena.format("%s%s", expanded, rest);
}

bool needs(const Module& module, const Module& library) {
  for (const elf::Dynamic* entry = module.dynamic; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_NEEDED &&
        equal(file_name(module.table<char>(DT_STRTAB) + entry->d_un.d_val),
              file_name(library.path)))
      return true;
  }
  return false;
}

// The module that had this one loaded. For dlopen that is the program, whichever module calls it.
const Module* loaded_for(const Vector<Module>& loaded, const Module* library) {
  for (const Module* earlier = loaded.begin(); earlier != library; ++earlier) {
    if (needs(*earlier, *library)) return earlier;
  }
  return loaded.begin();
}

// For the linker PREFIX/lib/ld-musl-ARCH.so.1, it is PREFIX/etc/ld-musl-ARCH.path.
const char* path_file(Arena& arena, const char* linker) {
  const char* prefix = is_absolute(linker) ? parent_of(arena, parent_of(arena, linker)) : "";
  utsname system{};
  uname(&system);
  const char* power = after_prefix(system.machine, "ppc");
  return arena.format("%s/etc/ld-musl-%s.path", prefix,
                      power != nullptr ? arena.format("powerpc%s", power) : system.machine);
}

}  // namespace

Strings library_path(Arena& arena, void* opener) {
  Strings folders = folders_in(arena, users_library_path(arena));
  const Vector<Module> loaded = loaded_modules(arena);
  if (loaded.empty()) return folders;
  // A direct link would search the run path of our module, and of each that led to its loading.
  const Module* module = loaded.begin();
  for (const Module& candidate : loaded) {
    if (opener == nullptr && candidate.dynamic == own_dynamic_section()) module = &candidate;
  }
  for (; module != loaded.begin(); module = loaded_for(loaded, module))
    folders.add_all(folders_in(arena, run_path_of(arena, *module)));
  folders.add_all(folders_in(arena, run_path_of(arena, *module)));
  return folders;
}

Strings fallback_folders(Arena& arena, const char* /*prefix*/) {
  const char* linker = "";
  for (const Module& module : loaded_modules(arena)) {
    if (is_c_library(module)) linker = module.path;
  }
  Strings text(arena);
  if (read_strings(arena, path_file(arena, linker), text) == ENOENT)
    text.add("/lib:/usr/local/lib:/usr/lib");
  return folders_in(arena, text.empty() ? "" : *text.begin());
}

}  // namespace gpushim::detail::os
#endif
