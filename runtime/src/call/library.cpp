#include "library.hpp"

#include "../os/os.hpp"
#include "../search/search.hpp"
#include "../support/atomic.hpp"

namespace gpushim::detail {
namespace {

// An outcome or an explanation, with the memory that holds its strings.
struct KeptOutcome {
  Outcome outcome;
  Arena memory;
};

struct KeptExplanation {
  Explanation explanation;
  Arena memory;
};

constexpr Outcome outcome_with(gpushim_cause cause) {
  Outcome outcome;
  outcome.cause = cause;
  return outcome;
}

constexpr Outcome out_of_memory = outcome_with(GPUSHIM_OUT_OF_MEMORY);
constexpr Outcome still_loading = outcome_with(GPUSHIM_NOT_TRIED);

// A search that is running, or has run. The list covers all bindings.
struct Loading {
  const Loading* earlier;
  mutable const gpushim_library* library;  // Null once the search is over.
  os::Id process;
  os::Id thread;
  mutable const Outcome* provisional;  // The latest result for a call from the constructor.
};

const Loading* loadings = nullptr;

// A failed search is in force only until the settings change.
bool is_in_force(const Outcome* outcome, const gpushim_library& library) {
  return outcome != nullptr &&
         (outcome->loaded() || outcome->settings == load_acquire(library.settings));
}

// Null if memory has run out.
KeptOutcome* run_search(const gpushim_library& library) {
  auto* kept = create<KeptOutcome>();
  if (kept == nullptr) return nullptr;
  kept->outcome = search(kept->memory, *library.description, load_acquire(library.settings));
  if (!kept->memory.exhausted()) return kept;
  destroy(kept);
  return nullptr;
}

// Makes it the current outcome, unless another thread has published one that is still in force.
const Outcome& publish(gpushim_library& library, KeptOutcome* ours) {
  if (ours == nullptr) return out_of_memory;
  while (!try_push(library.outcome, &ours->outcome)) {
    const Outcome* theirs = ours->outcome.earlier;
    if (!is_in_force(theirs, library)) continue;
    destroy(ours);
    return *theirs;
  }
  return ours->outcome;
}

// Whichever library that thread was loading, the system's loader itself may be half updated here.
const Outcome& refuse_after_fork(gpushim_library& library) {
  auto* refusal = create<KeptOutcome>();
  if (refusal != nullptr) {
    refusal->outcome.cause = GPUSHIM_FORKED;
    refusal->outcome.settings = load_acquire(library.settings);
  }
  return publish(library, refusal);
}

// A constructor may call its own API, but other threads must wait until it is done. Its library may
// also be rejected afterwards. So what this finds is not published.
const Outcome& load_from_constructor(const gpushim_library& library, const Loading& outer) {
  if (outer.provisional == &still_loading) return still_loading;
  const Outcome* before = outer.provisional;
  outer.provisional = &still_loading;
  KeptOutcome* found = run_search(library);
  if (found != nullptr) found->outcome.earlier = before;
  outer.provisional = found != nullptr ? &found->outcome : before;
  return found != nullptr ? found->outcome : out_of_memory;
}

// For an outcome that no search led to. Null for any other.
const Explanation* fixed_explanation(gpushim_cause cause) {
  static constexpr Explanation no_memory{"gpushim: out of memory", GPUSHIM_OUT_OF_MEMORY, {}};
  static constexpr Explanation forked{
      "gpushim: this process was forked while another thread was loading a library, which may "
      "be half built here. Call gpushim_load before starting threads that fork, or exec.",
      GPUSHIM_FORKED,
      {}};
  static constexpr Explanation not_ready{
      "gpushim: the library is still being loaded by this thread", GPUSHIM_NOT_TRIED, {}};
  switch (cause) {
    case GPUSHIM_OUT_OF_MEMORY:
      return &no_memory;
    case GPUSHIM_FORKED:
      return &forked;
    case GPUSHIM_NOT_TRIED:
      return &not_ready;
    default:
      return nullptr;
  }
}

}  // namespace

const Outcome* current_outcome(const gpushim_library& library) {
  const Outcome* outcome = load_acquire(library.outcome);
  return is_in_force(outcome, library) ? outcome : nullptr;
}

// Threads that arrive together each search, and the first to finish decides for all. The system's
// loader makes them wait for the library's constructor.
const Outcome& load(gpushim_library& library) {
  if (const Outcome* outcome = current_outcome(library)) return *outcome;
  const os::SavedErrno saved;
  const os::Id process = os::this_process();
  for (const Loading* other = load_acquire(loadings); other != nullptr; other = other->earlier) {
    const gpushim_library* subject = load_acquire(other->library);
    if (subject != nullptr && other->process != process) return refuse_after_fork(library);
    if (subject == &library && other->thread == os::this_thread())
      return load_from_constructor(library, *other);
  }
  auto* loading = create<Loading>(nullptr, &library, process, os::this_thread(), nullptr);
  if (loading == nullptr) return out_of_memory;
  push(loadings, loading);
  const Outcome& outcome = publish(library, run_search(library));
  store_release<const gpushim_library>(loading->library, nullptr);
  return outcome;
}

const Explanation& explanation_of(const gpushim_library& library, const Outcome& failed) {
  if (const Explanation* fixed = fixed_explanation(failed.cause)) return *fixed;
  if (const Explanation* known = load_acquire(failed.explanation)) return *known;
  const os::SavedErrno saved;
  auto* ours = create<KeptExplanation>();
  if (ours != nullptr)
    ours->explanation = explain_failed_search(ours->memory, *library.description, failed);
  const Explanation* theirs = nullptr;
  if (ours != nullptr && !ours->memory.exhausted() &&
      compare_exchange(failed.explanation, theirs, &ours->explanation))
    return ours->explanation;
  destroy(ours);
  return theirs != nullptr ? *theirs : *fixed_explanation(GPUSHIM_OUT_OF_MEMORY);
}

}  // namespace gpushim::detail
