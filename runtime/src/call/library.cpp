#include "library.hpp"

#include "../os/os.hpp"
#include "../search/search.hpp"
#include "../support/atomic.hpp"

namespace gpushim::detail {
namespace {

// A search that one thread is running. The list covers all bindings, and a thread reuses its own.
struct Loading {
  const Loading* earlier;
  mutable const gpushim_library* library;  // Null once the search is over.
  os::Id process;
  os::Id thread;
  mutable bool has_reentered;  // The library's constructor has started a search of its own.
};

const Loading* loadings = nullptr;

const Outcome& run_search(gpushim_library& library) {
  auto* found = create<KeptOutcome>();
  if (found != nullptr)
    found->outcome = search(found->memory, *library.description, settings_of(library));
  return keep_outcome(library, found);
}

// Makes it the current outcome, unless another thread has loaded a library.
const Outcome& publish(gpushim_library& library, const Outcome& ours) {
  const Outcome* theirs = nullptr;
  while (!compare_exchange(library.outcome, theirs, &ours)) {
    if (theirs != nullptr && theirs->loaded()) return *theirs;
  }
  return ours;  // NOLINT(bugprone-return-const-ref-from-parameter): outcomes are never freed.
}

// A constructor may call its own API, but other threads must wait until it is done. Its library may
// also be rejected afterwards. So what this finds is not published.
const Outcome& load_from_constructor(gpushim_library& library, const Loading& outer) {
  if (outer.has_reentered) return fixed_outcome(GPUSHIM_NOT_TRIED);
  outer.has_reentered = true;
  const Outcome& found = run_search(library);
  outer.has_reentered = false;
  return found;
}

}  // namespace

Settings settings_of(const gpushim_library& library) {
  return {load_acquire(library.settings), load_acquire(library.source)};
}

// The settings may have changed while the search ran. An outcome with no search has none.
const Outcome* current_outcome(const gpushim_library& library) {
  const Outcome* outcome = load_acquire(library.outcome);
  const bool holds =
      outcome != nullptr && (outcome->loaded() || outcome->fixed_explanation != nullptr ||
                             outcome->settings == settings_of(library));
  return holds ? outcome : nullptr;
}

// Threads that arrive together each search, and the first to load a library decides for all. The
// system's loader makes them wait for the library's constructor.
const Outcome& load(gpushim_library& library) {
  const Outcome* current = current_outcome(library);
  if (current != nullptr && !current->is_for_want_of_resources()) return *current;
  if (const Outcome* settled = load_acquire(library.final_outcome)) return *settled;
  const os::SavedErrno saved;
  const os::NoCancellation no_cancellation;
  const os::Id process = os::this_process();
  const Loading* loading = nullptr;
  for (const Loading* other = load_acquire(loadings); other != nullptr; other = other->earlier) {
    const gpushim_library* subject = load_acquire(other->library);
    // Whichever library that thread was loading, the system's loader may be half updated here.
    if (subject != nullptr && other->process != process)
      return publish(library, fixed_outcome(GPUSHIM_FORKED));
    if (other->process != process || other->thread != os::this_thread()) continue;
    if (subject == &library) return load_from_constructor(library, *other);
    if (subject == nullptr) loading = other;
  }
  if (loading == nullptr) {
    auto* added = create<Loading>(nullptr, nullptr, process, os::this_thread(), false);
    if (added == nullptr) return publish(library, fixed_outcome(GPUSHIM_OUT_OF_MEMORY));
    push(loadings, added);
    loading = added;
  }
  store_release<const gpushim_library>(loading->library, &library);
  const Outcome& outcome = publish(library, run_search(library));
  store_release<const gpushim_library>(loading->library, nullptr);
  return outcome;
}

void stop_searching(gpushim_library& library) noexcept {
  store_release(library.final_outcome, current_outcome(library));
}

void forget_failed_search(gpushim_library& library) {
  const Outcome* outcome = load_acquire(library.outcome);
  if (outcome != nullptr && !outcome->loaded())
    compare_exchange<Outcome>(library.outcome, outcome, nullptr);
}

}  // namespace gpushim::detail
