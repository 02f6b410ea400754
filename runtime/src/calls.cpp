// First calls, and the record of those that could not be made.
#include <gpushim/error.hpp>

#include "library.hpp"
#include "os.hpp"
#include "shared.hpp"
#include "text.hpp"

namespace gpushim::detail {

// There is one for each function and outcome, however often the function is called.
struct Failure {
  const Failure* earlier;
  const Outcome* outcome;
  const char* symbol;
  const char* text;
  gpushim_cause cause;
};

// A thread that has had a failure. Not thread_local, which would make every program need the
// dynamic linker as a library, and costs a plugin some of the process's scarce static TLS.
struct Caller {
  const Caller* earlier;
  os::ThreadId thread;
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

void record(gpushim_library& library, const Outcome& outcome, const char* symbol,
            const char* complaint) {
  const Failure* failure = read(library.failures);
  while (failure != nullptr && (failure->symbol != symbol || failure->outcome != &outcome)) {
    failure = failure->earlier;
  }
  if (failure == nullptr) {
    const bool loaded = outcome.cause == GPUSHIM_OK;
    Text text{symbol, loaded ? complaint : " cannot be called. ", outcome.text};
    if (text.empty()) return;
    Failure* added = allocate(
        Failure{nullptr, &outcome, symbol, "", loaded ? GPUSHIM_FUNCTION_MISSING : outcome.cause});
    if (added == nullptr) return;
    added->text = text.release();
    push(library.failures, added);
    failure = added;
  }
  write(library.latest_failure, failure);
  blame_this_caller(library, failure);
}

bool arose_under(const Failure* failure, const Outcome* outcome) {
  return failure != nullptr && failure->outcome == outcome;
}

Failure present_state(const gpushim_library& library) {
  const Outcome* outcome = standing_outcome(library);
  if (outcome == nullptr) return {nullptr, nullptr, nullptr, "", GPUSHIM_NOT_TRIED};
  const Caller* caller = this_caller(library);
  for (const Failure* failure :
       {caller != nullptr ? read(caller->failure) : nullptr, read(library.latest_failure)}) {
    if (arose_under(failure, outcome)) return *failure;
  }
  return {nullptr, outcome, nullptr, outcome->cause == GPUSHIM_OK ? "" : outcome->text,
          outcome->cause};
}

// A failed call leaves the slot alone, so that a later gpushim_set_path can still mend it.
void* fill(const gpushim_library& library, const Outcome& outcome, void* slot, const char* symbol) {
  if (outcome.cause != GPUSHIM_OK) return nullptr;
  void* address = find_function(*library.description, outcome.handle, symbol);
  if (address != nullptr) write(*static_cast<void**>(slot), address);
  return address;
}

}  // namespace

void* bind(gpushim_library& library, void* slot, const char* symbol) noexcept {
  const KeptErrno kept;
  const Outcome& outcome = load(library);
  void* address = fill(library, outcome, slot, symbol);
  if (address == nullptr) record(library, outcome, symbol, " is missing from ");
  return address;
}

void* bind_quietly(gpushim_library& library, void* slot, const char* symbol) noexcept {
  const KeptErrno kept;
  return fill(library, load(library), slot, symbol);
}

void record_missing_extension(gpushim_library& library, const char* symbol) noexcept {
  const KeptErrno kept;
  record(library, load(library), symbol, " is not offered by this platform of ");
}

const char* take_reason(gpushim_library* library) noexcept {
  const Caller* caller = this_caller(*library);
  if (caller == nullptr) return "";
  const Failure* failure = read(caller->unreported);
  write<const Failure*>(caller->unreported, nullptr);
  return arose_under(failure, standing_outcome(*library)) ? failure->text : "";
}

}  // namespace gpushim::detail

const char* gpushim_error(gpushim_library* library) {
  return gpushim::detail::present_state(*library).text;
}

gpushim_cause gpushim_status(gpushim_library* library) {
  return gpushim::detail::present_state(*library).cause;
}
