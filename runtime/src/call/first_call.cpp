// A function's first call: load the library, find the symbol, and fill the slot.
#include <gpushim/detail/first_call.hpp>

#include "../os/os.hpp"
#include "../search/symbols.hpp"
#include "../support/atomic.hpp"
#include "failures.hpp"
#include "first_call.hpp"
#include "library.hpp"
#include "overrides.hpp"
#include "thread_failures.hpp"

namespace gpushim::detail {
namespace {

// A failure leaves the slot alone, so that a later gpushim_set_path can still mend it.
void* bind_under(const Outcome& outcome, gpushim_library& library, void* slot, const char* symbol) {
  if (!outcome.loaded()) return nullptr;
  const os::SavedErrno saved;
  void* address = find_function(*library.description, outcome.source, symbol);
  if (address != nullptr && &outcome == current_outcome(library)) fill_slot(library, slot, address);
  return address;
}

}  // namespace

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

void* try_bind(gpushim_library& library, void* slot, const char* symbol) noexcept {
  return bind_under(load(library), library, slot, symbol);
}

void* bind_symbol(gpushim_library& library, void* slot, const Symbol& symbol) {
  const Outcome& outcome = load(library);
  void* address = bind_under(outcome, library, slot, symbol.name);
  if (symbol.facts.describes_errors) return address;
  // The handler may say where the library is.
  if (address == nullptr && report_failure(library, outcome, symbol))
    address = try_bind(library, slot, symbol.name);
  // Whatever this call returns comes from the library, so no earlier reason belongs to it.
  if (address != nullptr) take_unreported_failure(library);
  return address;
}

void* bind_stored(gpushim_library& library, void* slot, const SymbolFacts* stored) {
  // A StoredSymbol's name follows its facts.
  const char* function = reinterpret_cast<const char*>(stored + 1);
  return bind_symbol(library, slot, {exported_name(*library.description, function), *stored});
}

}  // namespace gpushim::detail
