// Puts overrides and the tracer in front of a function, and takes overrides away.
#include "overrides.hpp"

#include <gpushim/override.h>

#include <initializer_list>

#include "../os/os.hpp"
#include "first_call.hpp"

namespace gpushim::detail {
namespace {

const void* chain_lock_holder = nullptr;

// Keeps two threads from changing chains at once. Calls never wait for it. The lock holds the id of
// its process, so that a forked child can take over a lock that its parent held.
class ChainLock {
 public:
  ChainLock() {
    const void* process =
        reinterpret_cast<const void*>(os::this_process());  // NOLINT(performance-no-int-to-ptr)
    for (const void* holder = nullptr; !compare_exchange(chain_lock_holder, holder, process);) {
      if (holder == process) holder = nullptr;
    }
  }
  ChainLock(const ChainLock&) = delete;
  ChainLock& operator=(const ChainLock&) = delete;
  ~ChainLock() { store_release<const void>(chain_lock_holder, nullptr); }
};

// The override's function, or the original one if the record is null.
void* function_at(const OverrideChain& chain, const gpushim_override* record) {
  return record != nullptr ? reinterpret_cast<void*>(record->detail_function)
                           : load_acquire(chain.original);
}

void update_slot(const OverrideChain& chain) {
  store_release(*chain.slot, chain.tracer != nullptr ? chain.tracer : below_tracer(chain));
}

// Null if memory has run out.
const OverrideChain* find_or_add_chain(gpushim_library& library, void* slot, const char* function) {
  if (const OverrideChain* known = find_chain(library, slot)) return known;
  auto** place = static_cast<void**>(slot);
  auto* added = create<OverrideChain>(nullptr, place, load_acquire(*place), nullptr, nullptr,
                                      &library, function);
  if (added != nullptr) push(library.overrides, added);
  return added;
}

}  // namespace

void add_tracer(gpushim_library& library, void* slot, const char* function, void* tracer,
                const OverrideChain*& chain) noexcept {
  const ChainLock lock;
  chain = find_or_add_chain(library, slot, function);
  if (chain == nullptr) return;
  store_release(chain->tracer, tracer);
  update_slot(*chain);
}

void* below_tracer(const OverrideChain& chain) noexcept {
  return function_at(chain, load_acquire(chain.newest));
}

// A test that went on without its override would pass or fail for the wrong reason.
void refuse_override(const char* function, const char* reason) noexcept {
  for (const char* piece : {"gpushim: cannot override ", function, ": ", reason, "\n"})
    os::print_error(piece);
  std::abort();
}

}  // namespace gpushim::detail

void gpushim_detail_override(gpushim_override* record, gpushim_library* library, void* slot,
                             const char* function, gpushim_detail_function replacement) {
  using namespace gpushim::detail;
  const ChainLock lock;
  const OverrideChain* chain = find_or_add_chain(*library, slot, function);
  if (chain == nullptr) refuse_override(function, "out of memory");
  for (const gpushim_override* other = chain->newest; other != nullptr;
       other = other->detail_below) {
    if (other == record) refuse_override(function, "this gpushim_override has not been restored");
  }
  *record = {chain->newest, replacement, chain};
  store_release(chain->newest, record);
  update_slot(*chain);
}

gpushim_detail_function gpushim_detail_real(const gpushim_override* record) {
  using namespace gpushim::detail;
  const auto& chain = *static_cast<const OverrideChain*>(record->detail_chain);
  void* function = function_at(chain, load_acquire(record->detail_below));
  // A variadic function's slot has no stub to bind it.
  if (function == nullptr) {
    function = try_bind(*chain.library, static_cast<void*>(chain.slot),
                        exported_name(*chain.library->description, chain.function));
  }
  return reinterpret_cast<gpushim_detail_function>(function);
}

void gpushim_restore(gpushim_override* record) {
  using namespace gpushim::detail;
  const ChainLock lock;
  const auto* chain = static_cast<const OverrideChain*>(record->detail_chain);
  if (chain == nullptr) return;
  gpushim_override** link = &chain->newest;
  while (*link != nullptr && *link != record) link = &(*link)->detail_below;
  if (*link == nullptr) return;
  store_release(*link, record->detail_below);
  update_slot(*chain);
}
