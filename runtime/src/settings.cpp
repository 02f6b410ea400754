// What a program can set before a load.
#include "library.hpp"
#include "os.hpp"
#include "shared.hpp"

using namespace gpushim::detail;

namespace {

int add(gpushim_library* library, Setting::Kind kind, const char* text, void* context = nullptr,
        gpushim_resolver resolver = nullptr) {
  if (gpushim_path(library) != nullptr) return 0;
  const KeptErrno kept;
  Arena arena;
  const char* copy = *text != '\0' ? keep(arena.format("%s", text)) : "";
  Setting* setting =
      copy != nullptr ? allocate(Setting{nullptr, kind, copy, context, resolver}) : nullptr;
  if (setting == nullptr) return 0;
  push(library->settings, setting);
  return 1;
}

}  // namespace

int gpushim_set_path(gpushim_library* library, const char* path) {
  return add(library, Setting::Kind::path, path != nullptr ? path : "");
}

int gpushim_use_handle(gpushim_library* library, void* handle) {
  if (handle == nullptr) return 0;
  Arena arena;
  // Loaded now, because the program may close its handle as soon as we return.
  return add(library, Setting::Kind::handle, os::path_of(arena, handle)) != 0
             ? gpushim_load(library)
             : 0;
}

int gpushim_set_resolver(gpushim_library* library, gpushim_resolver resolver, void* context) {
  return resolver != nullptr ? add(library, Setting::Kind::resolver, "", context, resolver) : 0;
}

int gpushim_add_folder(gpushim_library* library, const char* folder) {
  return folder != nullptr && *folder != '\0' ? add(library, Setting::Kind::folder, folder) : 0;
}

int gpushim_allow_major(gpushim_library* library, int major) {
  const int newest = library->description->newest_major;
  if (newest == 0 || major <= newest) return 0;
  Arena arena;
  const char* number = arena.format("%d", major);
  return *number != '\0' ? add(library, Setting::Kind::major, number) : 0;
}
