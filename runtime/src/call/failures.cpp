#include "failures.hpp"

#include <gpushim/error.hpp>

#include "../os/os.hpp"
#include "../report/missing_function.hpp"
#include "../search/symbols.hpp"
#include "../support/atomic.hpp"
#include "library.hpp"
#include "thread_failures.hpp"

namespace gpushim::detail {

struct FailureMessage {
  const FailureMessage* earlier = nullptr;
  const Explanation* explanation = nullptr;  // Of the failed search, if that is the cause.
  const char* text = "";
  Arena memory;
};

// There is one for each function and outcome, however often the function is called.
struct Failure {
  const Failure* earlier;
  const Outcome* outcome;
  Symbol symbol;
  mutable const FailureMessage* messages;  // Each is made when it is first asked for.
};

namespace {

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

// With no memory for the message, the symbol's name or the search's own message has to do.
const char* message_of(gpushim_library& library, const Failure& failure) {
  const Outcome& outcome = *failure.outcome;
  const Explanation* explanation = outcome.loaded() ? nullptr : &explanation_of(library, outcome);
  const auto fits = [&](const FailureMessage& message) {
    return message.explanation == explanation;
  };
  if (const FailureMessage* known = find_newest(load_acquire(failure.messages), fits))
    return known->text;
  const os::SavedErrno saved;
  auto* made = create<FailureMessage>();
  if (made != nullptr) {
    made->explanation = explanation;
    made->text =
        explanation != nullptr
            ? made->memory.format("%s cannot be called. %s", failure.symbol.name, explanation->text)
            : missing_function_message(made->memory, *library.description, outcome, failure.symbol);
    if (!made->memory.exhausted()) return push_unless_present(failure.messages, made, fits)->text;
  }
  destroy(made);
  return explanation != nullptr ? explanation->text : failure.symbol.name;
}

bool arose_under(const Failure* failure, const Outcome* outcome) {
  return failure != nullptr && failure->outcome == outcome;
}

// This thread's latest failure under the outcome, or else any thread's.
const Failure* latest_failure(const gpushim_library& library, const Outcome* outcome) {
  const Failure* own = own_failure(library);
  if (arose_under(own, outcome)) return own;
  const Failure* any = load_acquire(library.latest_failure);
  return arose_under(any, outcome) ? any : nullptr;
}

}  // namespace

void record_failed_call(gpushim_library& library, const Outcome& outcome, const Symbol& symbol) {
  const os::SavedErrno saved;
  const Failure* failure = find_or_add(library, outcome, symbol);
  store_release(library.latest_failure, failure);
  set_own_failure(library, failure);
}

const char* take_reason(gpushim_library* library, bool is_our_status) noexcept {
  const Failure* failure = take_unreported_failure(*library);
  return is_our_status && arose_under(failure, current_outcome(*library))
             ? message_of(*library, *failure)
             : "";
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
