#include "failures.hpp"

#include <gpushim/error.hpp>

#include "../os/os.hpp"
#include "../report/missing_function.hpp"
#include "../search/symbols.hpp"
#include "../support/atomic.hpp"
#include "library.hpp"

namespace gpushim::detail {

struct FailureMessage {
  const char* text = "";
  Arena memory;
};

// There is one for each function and outcome, however often the function is called.
struct Failure {
  const Failure* earlier;
  const Outcome* outcome;
  Symbol symbol;
  mutable const FailureMessage* message;  // Made when it is first asked for.
};

// A thread's latest failure. thread_local would make every program need the dynamic linker as a
// library, and would cost a plugin some of the process's scarce static TLS.
struct ThreadFailure {
  const ThreadFailure* earlier;
  os::Id thread;
  mutable const Failure* failure;
  mutable const Failure* unreported;  // The same, until check() has thrown it.
};

namespace {

const ThreadFailure* of_this_thread(const gpushim_library& library) {
  const os::Id thread = os::this_thread();
  return find_newest(load_acquire(library.threads),
                     [&](const ThreadFailure& record) { return record.thread == thread; });
}

void record_for_this_thread(gpushim_library& library, const Failure* failure) {
  if (const ThreadFailure* record = of_this_thread(library)) {
    store_release(record->failure, failure);
    store_release(record->unreported, failure);
  } else if (auto* added = create<ThreadFailure>(nullptr, os::this_thread(), failure, failure)) {
    push(library.threads, added);
  }
}

// Null if memory has run out.
const Failure* find_or_add(gpushim_library& library, const Outcome& outcome, const Symbol& symbol) {
  const Failure* known = find_newest(load_acquire(library.failures), [&](const Failure& failure) {
    return failure.symbol.name == symbol.name && failure.outcome == &outcome &&
           failure.symbol.facts.availability == symbol.facts.availability;
  });
  if (known != nullptr) return known;
  auto* added = create<Failure>(nullptr, &outcome, symbol, nullptr);
  if (added != nullptr) push(library.failures, added);
  return added;
}

const char* compose_message(Arena& arena, const gpushim_library& library, const Failure& failure) {
  const Outcome& outcome = *failure.outcome;
  if (outcome.loaded())
    return missing_function_message(arena, *library.description, outcome, failure.symbol);
  return arena.format("%s cannot be called. %s", failure.symbol.name,
                      explanation_of(library, outcome).text);
}

// With no memory for the message, the symbol's name has to do.
const char* message_of(const gpushim_library& library, const Failure& failure) {
  if (const FailureMessage* known = load_acquire(failure.message)) return known->text;
  const os::SavedErrno saved;
  auto* ours = create<FailureMessage>();
  if (ours != nullptr) ours->text = compose_message(ours->memory, library, failure);
  const FailureMessage* theirs = nullptr;
  if (ours != nullptr && !ours->memory.exhausted() &&
      compare_exchange<FailureMessage>(failure.message, theirs, ours))
    return ours->text;
  destroy(ours);
  return theirs != nullptr ? theirs->text : failure.symbol.name;
}

bool arose_under(const Failure* failure, const Outcome* outcome) {
  return failure != nullptr && failure->outcome == outcome;
}

// This thread's latest failure under the outcome, or else any thread's.
const Failure* latest_failure(const gpushim_library& library, const Outcome* outcome) {
  const ThreadFailure* record = of_this_thread(library);
  const Failure* own = record != nullptr ? load_acquire(record->failure) : nullptr;
  if (arose_under(own, outcome)) return own;
  const Failure* any = load_acquire(library.latest_failure);
  return arose_under(any, outcome) ? any : nullptr;
}

}  // namespace

void record_failed_call(gpushim_library& library, const Symbol& symbol) {
  const os::SavedErrno saved;
  const Failure* failure = find_or_add(library, load(library), symbol);
  if (failure == nullptr) return;
  store_release(library.latest_failure, failure);
  record_for_this_thread(library, failure);
}

const char* take_reason(gpushim_library* library) noexcept {
  const ThreadFailure* record = of_this_thread(*library);
  if (record == nullptr) return "";
  const Failure* failure = load_acquire(record->unreported);
  store_release<const Failure>(record->unreported, nullptr);
  return arose_under(failure, current_outcome(*library)) ? message_of(*library, *failure) : "";
}

}  // namespace gpushim::detail

const char* gpushim_error(gpushim_library* library) {
  using namespace gpushim::detail;
  const Outcome* outcome = current_outcome(*library);
  if (outcome == nullptr) return "";
  if (const Failure* failure = latest_failure(*library, outcome))
    return message_of(*library, *failure);
  return outcome->loaded() ? "" : explanation_of(*library, *outcome).text;
}

gpushim_cause gpushim_status(gpushim_library* library) {
  using namespace gpushim::detail;
  const Outcome* outcome = current_outcome(*library);
  if (outcome == nullptr) return GPUSHIM_NOT_TRIED;
  if (!outcome->loaded()) return explanation_of(*library, *outcome).cause;
  const Failure* failure = latest_failure(*library, outcome);
  if (failure == nullptr) return GPUSHIM_OK;
  return is_refused(*library->description, outcome->source, failure->symbol.name)
             ? GPUSHIM_FUNCTION_REFUSED
             : GPUSHIM_FUNCTION_MISSING;
}
