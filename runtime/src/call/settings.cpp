// What a program can set before a library is loaded.
#include "../os/os.hpp"
#include "../support/atomic.hpp"
#include "library.hpp"

namespace gpushim::detail {
namespace {

// Returns 1 if the setting was added, as the public functions do.
int add_setting(gpushim_library* library, Setting::Kind kind, const char* text,
                gpushim_resolver resolver = nullptr, void* context = nullptr) {
  if (gpushim_path(library) != nullptr || load_acquire(library->final_outcome) != nullptr) return 0;
  const os::SavedErrno saved;
  auto* setting = create<Setting>();
  if (setting == nullptr) return 0;
  setting->kind = kind;
  const bool is_a_path = kind == Setting::Kind::path || kind == Setting::Kind::folder;
  setting->text = is_a_path ? os::absolute_path(setting->memory, text) : setting->memory.copy(text);
  setting->resolver = resolver;
  setting->context = context;
  if (setting->memory.exhausted()) {
    destroy(setting);
    return 0;
  }
  const Setting* kept = push_unless_present(library->settings, setting, [&](const Setting& known) {
    return known.kind == kind && equal(known.text, setting->text) && known.resolver == resolver &&
           known.context == context;
  });
  if (kind != Setting::Kind::folder && kind != Setting::Kind::major)
    store_release(library->source, kept);
  forget_failed_search(*library);
  return 1;
}

}  // namespace
}  // namespace gpushim::detail

int gpushim_set_path(gpushim_library* library, const char* path) {
  using namespace gpushim::detail;
  return add_setting(library, Setting::Kind::path, path != nullptr ? path : "");
}

int gpushim_use_handle(gpushim_library* library, void* handle) {
  using namespace gpushim::detail;
  if (handle == nullptr) return 0;
  Arena arena;
  const char* path = os::describe_library(arena, handle).path;
  if (arena.exhausted() || add_setting(library, Setting::Kind::handle, path) == 0) return 0;
  // It is loaded now, because the program may close its handle as soon as this returns.
  return gpushim_load(library);
}

int gpushim_set_resolver(gpushim_library* library, gpushim_resolver resolver, void* context) {
  using namespace gpushim::detail;
  if (resolver == nullptr) return 0;
  return add_setting(library, Setting::Kind::resolver, "", resolver, context);
}

int gpushim_add_folder(gpushim_library* library, const char* folder) {
  using namespace gpushim::detail;
  if (folder == nullptr || *folder == '\0') return 0;
  return add_setting(library, Setting::Kind::folder, folder);
}

int gpushim_allow_major(gpushim_library* library, int major) {
  using namespace gpushim::detail;
  const Description& description = *library->description;
  if (!description.has_majors() || major <= description.newest_major) return 0;
  Arena arena;
  const char* number = arena.format("%d", major);
  return arena.exhausted() ? 0 : add_setting(library, Setting::Kind::major, number);
}
