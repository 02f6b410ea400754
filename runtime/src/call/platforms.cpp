// The platforms behind a dispatcher, and their versions.
#include <gpushim/detail/platform_guard.hpp>

#include "../search/symbols.hpp"
#include "../support/atomic.hpp"
#include "../support/version.hpp"
#include "first_call.hpp"
#include "library.hpp"

namespace gpushim::detail {

struct Platform {
  const Platform* earlier;
  const void* table;
  gpushim_version_number version;
};

namespace {

const void* table_of(const void* object) { return *static_cast<const void* const*>(object); }

// Platforms of one driver may share a table, which then has the newest one's functions.
bool is_too_old(const gpushim_library& library, const void* table, gpushim_version_number needed) {
  bool is_known = false;
  for (const Platform* platform = load_acquire(library.platforms); platform != nullptr;
       platform = platform->earlier) {
    if (platform->table != table) continue;
    if (!is_older(platform->version, needed)) return false;
    is_known = true;
  }
  return is_known;
}

}  // namespace

void* address_in(gpushim_library& library, const char* function) noexcept {
  const Outcome& outcome = load(library);
  return outcome.loaded() ? find_function(*library.description, outcome.source, function) : nullptr;
}

void note_platform(gpushim_library& library, const void* platform, const char* version) noexcept {
  const Platform seen{nullptr, table_of(platform), parse_version(version)};
  auto* added = seen.version.major != 0 ? create<Platform>(seen) : nullptr;
  if (added == nullptr) return;
  push_unless_present(library.platforms, added, [&](const Platform& known) {
    return known.table == seen.table && !is_older(known.version, seen.version);
  });
}

GPUSHIM_DETAIL_CALLS_OUT void* bind_guarded(gpushim_library& library, void* slot,
                                            const SymbolFacts* stored, const Guard& guard) {
  void* address = bind_stored(library, static_cast<void*>(guard.real), stored);
  // It stays empty if the call failed, or came from the library's own constructor.
  if (load_acquire(*guard.real) == nullptr) return address;
  const os::SavedErrno saved;
  guard.list_platforms(library);
  const bool needs_check =
      find_newest(load_acquire(library.platforms), [&](const Platform& platform) {
        return is_too_old(library, platform.table, stored->since());
      }) != nullptr;
  void* function = needs_check ? guard.checked_call : address;
  fill_slot(library, slot, function);
  return function;
}

bool platform_lacks(gpushim_library& library, const void* object, const char* function,
                    SymbolFacts facts) {
  // The library has its own error for a null object.
  if (object == nullptr || !is_too_old(library, table_of(object), facts.since())) return false;
  facts.availability = Availability::newer_than_platform;
  report_failure(library, {function, facts});
  return true;
}

}  // namespace gpushim::detail
