// A function's first call: load the library, find the symbol, and fill the slot.
#include <gpushim/detail/first_call.hpp>

#include "../os/os.hpp"
#include "../search/symbols.hpp"
#include "../support/atomic.hpp"
#include "first_call.hpp"
#include "library.hpp"
#include "overrides.hpp"

namespace gpushim::detail {
namespace {

void fill_slot(const gpushim_library& library, void* slot, void* address) {
  auto& content = *static_cast<const void**>(slot);
  // Read this first. An override that is added from now on changes it, and the exchange then fails.
  const void* stub = load_acquire(content);
  if (const OverrideChain* chain = find_chain(library, slot)) {
    store_release(chain->original, address);
    if (load_acquire(chain->newest) != nullptr || load_acquire(chain->tracer) != nullptr) return;
  }
  compare_exchange<void>(content, stub, address);
}

}  // namespace

// A failure leaves the slot alone, so that a later gpushim_set_path can still mend it.
void* try_bind(gpushim_library& library, void* slot, const char* symbol) noexcept {
  const os::SavedErrno saved;
  const Outcome& outcome = load(library);
  if (!outcome.loaded()) return nullptr;
  void* address = find_function(*library.description, outcome.source, symbol);
  if (address != nullptr && &outcome == current_outcome(library)) fill_slot(library, slot, address);
  return address;
}

void* bind_symbol(gpushim_library& library, void* slot, const Symbol& symbol) {
  if (void* address = try_bind(library, slot, symbol.name)) return address;
  if (symbol.facts.describes_errors || !report_failure(library, symbol)) return nullptr;
  // The handler may have said where the library is.
  return try_bind(library, slot, symbol.name);
}

void* bind_stored(gpushim_library& library, void* slot, const SymbolFacts* stored) {
  // A StoredSymbol's name follows its facts.
  const char* function = reinterpret_cast<const char*>(stored + 1);
  return bind_symbol(library, slot, {exported_name(*library.description, function), *stored});
}

}  // namespace gpushim::detail
