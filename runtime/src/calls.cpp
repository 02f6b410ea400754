// First calls, and the record of those that could not be made.
#include <gpushim/detail/layers.hpp>
#include <gpushim/error.hpp>

#include "complaint.hpp"
#include "library.hpp"
#include "os.hpp"
#include "shared.hpp"
#include "symbols.hpp"

namespace gpushim::detail {

// There is one for each function and outcome, however often the function is called.
struct Failure {
  const Failure* earlier;
  const Outcome* outcome;
  const char* symbol;
  mutable const char* text;  // Made when it is first asked for.
};

// A thread that has had a failure. Not thread_local, which would make every program need the
// dynamic linker as a library, and costs a plugin some of the process's scarce static TLS.
struct Caller {
  const Caller* earlier;
  os::Id thread;
  mutable const Failure* failure;
  mutable const Failure* unreported;  // The same, until check() has thrown it.
};

namespace {

const Caller* this_caller(const gpushim_library& library) {
  const Caller* caller = read(library.callers);
  while (caller != nullptr && caller->thread != os::this_thread()) caller = caller->earlier;
  return caller;
}

void blame_this_caller(gpushim_library& library, const Failure* failure) {
  if (const Caller* caller = this_caller(library)) {
    write(caller->failure, failure);
    write(caller->unreported, failure);
  } else if (Caller* added = allocate(Caller{nullptr, os::this_thread(), failure, failure})) {
    push(library.callers, added);
  }
}

void record(gpushim_library& library, const Outcome& outcome, const char* symbol) {
  const Failure* failure = read(library.failures);
  while (failure != nullptr && (failure->symbol != symbol || failure->outcome != &outcome)) {
    failure = failure->earlier;
  }
  if (failure == nullptr) {
    Failure* added = allocate(Failure{nullptr, &outcome, symbol, nullptr});
    if (added == nullptr) return;
    push(library.failures, added);
    failure = added;
  }
  write(library.latest_failure, failure);
  blame_this_caller(library, failure);
}

const char* text_of(const gpushim_library& library, const Failure& failure) {
  if (const char* known = read(failure.text)) return known;
  const KeptErrno kept;
  Arena arena;
  const char* text =
      keep(failure.outcome->loaded()
               ? complaint(arena, *library.description, *failure.outcome, failure.symbol)
               : arena.format("%s cannot be called. %s", failure.symbol,
                              explanation_of(library, *failure.outcome).text));
  if (text == nullptr) return failure.symbol;
  const char* winner = nullptr;
  if (try_replace(failure.text, winner, text)) return text;
  std::free(const_cast<char*>(text));
  return winner;
}

bool arose_under(const Failure* failure, const Outcome* outcome) {
  return failure != nullptr && failure->outcome == outcome;
}

// This thread's latest under the outcome, or else any thread's.
const Failure* failure_under(const gpushim_library& library, const Outcome* outcome) {
  const Caller* caller = this_caller(library);
  const Failure* own = caller != nullptr ? read(caller->failure) : nullptr;
  if (arose_under(own, outcome)) return own;
  const Failure* latest = read(library.latest_failure);
  return arose_under(latest, outcome) ? latest : nullptr;
}

// A failed call leaves the slot alone, so that a later gpushim_set_path can still mend it.
void* fill(const gpushim_library& library, const Outcome& outcome, void* slot, const char* symbol) {
  if (!outcome.loaded()) return nullptr;
  void* address = find_function(*library.description, outcome, symbol);
  if (address == nullptr || &outcome != standing_outcome(library)) return address;
  // Read first: layers that come after this look change the slot, and the exchange then fails.
  const void* unbound = read(*static_cast<const void**>(slot));
  const Layers* layers = read(library.layers);
  while (layers != nullptr && static_cast<void*>(layers->slot) != slot) layers = layers->earlier;
  if (layers != nullptr) {
    write(layers->bottom, address);
    // With every override restored, the slot holds the first call's function again.
    if (read(layers->newest) != nullptr || read(layers->tracer) != nullptr) return address;
  }
  try_replace<void>(*static_cast<const void**>(slot), unbound, address);
  return address;
}

// Whether there is a handler.
bool report(gpushim_library& library, const char* symbol) {
  {
    const KeptErrno kept;
    record(library, load(library), symbol);
  }
  const Handler* handler = read(library.handler);
  if (handler == nullptr || handler->function == nullptr) return false;
  handler->function(&library, symbol, handler->reason(&library), handler->context);
  return true;
}

}  // namespace

void* bind(gpushim_library& library, void* slot, const char* symbol) {
  if (void* address = bind_quietly(library, slot, symbol)) return address;
  // The handler may have said where the library is.
  return report(library, symbol) ? bind_quietly(library, slot, symbol) : nullptr;
}

void* bind_quietly(gpushim_library& library, void* slot, const char* symbol) noexcept {
  const KeptErrno kept;
  return fill(library, load(library), slot, symbol);
}

void record_failure(gpushim_library& library, const char* symbol) { report(library, symbol); }

const char* take_reason(gpushim_library* library) noexcept {
  const Caller* caller = this_caller(*library);
  if (caller == nullptr) return "";
  const Failure* failure = read(caller->unreported);
  write<const Failure>(caller->unreported, nullptr);
  return arose_under(failure, standing_outcome(*library)) ? text_of(*library, *failure) : "";
}

}  // namespace gpushim::detail

using namespace gpushim::detail;

const char* gpushim_error(gpushim_library* library) {
  const Outcome* outcome = standing_outcome(*library);
  if (outcome == nullptr) return "";
  if (const Failure* failure = failure_under(*library, outcome)) return text_of(*library, *failure);
  return outcome->loaded() ? "" : explanation_of(*library, *outcome).text;
}

gpushim_cause gpushim_status(gpushim_library* library) {
  const Outcome* outcome = standing_outcome(*library);
  if (outcome == nullptr) return GPUSHIM_NOT_TRIED;
  if (!outcome->loaded()) return explanation_of(*library, *outcome).cause;
  const Failure* failure = failure_under(*library, outcome);
  if (failure == nullptr) return GPUSHIM_OK;
  return is_refused(*library->description, *outcome, failure->symbol) ? GPUSHIM_FUNCTION_REFUSED
                                                                      : GPUSHIM_FUNCTION_MISSING;
}
