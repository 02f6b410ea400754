#include "library.hpp"

#include "os.hpp"
#include "search.hpp"
#include "shared.hpp"
#include "symbols.hpp"

namespace gpushim::detail {
namespace {

constexpr Explanation no_memory{nullptr, "gpushim: out of memory", nullptr, GPUSHIM_OUT_OF_MEMORY};
constexpr Explanation forked{
    nullptr,
    "gpushim: this process was forked while another thread was loading a library, which may "
    "be half built here. Call gpushim_load before starting threads that fork, or exec.",
    nullptr, GPUSHIM_FORKED};

constexpr Explanation still_loading{nullptr,
                                    "gpushim: the library is still being loaded by this thread",
                                    nullptr, GPUSHIM_NOT_TRIED};

// All zeros but the cause, so that they need no relocation.
const Outcome out_of_memory{nullptr, nullptr, GPUSHIM_OUT_OF_MEMORY, {}, {}, {}, {}, {}, {},
                            {},      {}};
const Outcome not_ready{nullptr, nullptr, GPUSHIM_NOT_TRIED, {}, {}, {}, {}, {}, {}, {}, {}};

// One search, for as long as it runs.
struct Loading {
  const Loading* earlier;
  mutable const gpushim_library* library;  // Null once it is over.
  os::Id process;
  os::Id thread;
  mutable const Outcome* provisional;  // For calls from inside the library's constructor.
};

const Loading* loadings = nullptr;

// A failed search stands only until the settings change.
bool stands(const Outcome* outcome, const gpushim_library& library) {
  return outcome != nullptr && (outcome->loaded() || outcome->settings == read(library.settings));
}

void discard(const Outcome& outcome) {
  std::free(const_cast<char*>(outcome.path));
  std::free(const_cast<char*>(outcome.rejected));
}

const Outcome& publish(gpushim_library& library, const Outcome& found) {
  Outcome* ours = allocate(found);
  const Outcome* winner = &out_of_memory;
  if (ours != nullptr) {
    do {
      if (try_push(library.outcome, ours)) return *ours;
    } while (!stands(ours->earlier, library));
    winner = ours->earlier;
  }
  discard(found);
  std::free(ours);
  return *winner;
}

// The constructor may call its own API, but other threads must not until it is done. It may also
// be a candidate that is then rejected, so what is found here holds for one call only.
const Outcome& load_from_constructor(gpushim_library& library, const Loading& outer) {
  if (outer.provisional == &not_ready) return not_ready;
  const Outcome* before = outer.provisional;
  outer.provisional = &not_ready;
  Outcome found = search(*library.description, read(library.settings));
  found.earlier = before;
  const Outcome* kept = allocate(found);
  if (kept == nullptr) discard(found);
  outer.provisional = kept != nullptr ? kept : before;
  return kept != nullptr ? *kept : out_of_memory;
}

}  // namespace

const Outcome* standing_outcome(const gpushim_library& library) {
  const Outcome* outcome = read(library.outcome);
  return stands(outcome, library) ? outcome : nullptr;
}

// Threads that arrive together each search, and the first to finish decides for all. The system's
// loader makes them wait for the library's constructor.
const Outcome& load(gpushim_library& library) {
  if (const Outcome* outcome = standing_outcome(library)) return *outcome;
  const KeptErrno kept;
  const os::Id process = os::this_process();
  for (const Loading* other = read(loadings); other != nullptr; other = other->earlier) {
    const gpushim_library* subject = read(other->library);
    if (subject != nullptr && other->process != process) {
      // Whichever library it was: the system's loader itself may be in mid-change.
      Outcome refusal{};
      refusal.cause = GPUSHIM_FORKED;
      refusal.settings = read(library.settings);
      return publish(library, refusal);
    }
    if (subject == &library && other->thread == os::this_thread())
      return load_from_constructor(library, *other);
  }
  Loading* loading = allocate(Loading{nullptr, &library, process, os::this_thread(), nullptr});
  if (loading == nullptr) return out_of_memory;
  push(loadings, loading);
  const Outcome found = search(*library.description, read(library.settings));
  const Outcome& outcome = publish(library, found);
  write<const gpushim_library>(loading->library, nullptr);
  return outcome;
}

const Explanation& explanation_of(const gpushim_library& library, const Outcome& failed) {
  if (failed.cause == GPUSHIM_OUT_OF_MEMORY) return no_memory;
  if (failed.cause == GPUSHIM_FORKED) return forked;
  if (failed.cause == GPUSHIM_NOT_TRIED) return still_loading;
  if (const Explanation* known = read(failed.explanation)) return *known;
  const KeptErrno kept;
  const Explanation made = explain(*library.description, failed);
  Explanation* ours = made.text != nullptr ? allocate(made) : nullptr;
  if (ours != nullptr && try_push(failed.explanation, ours)) return *ours;
  const Explanation* winner = ours != nullptr ? ours->earlier : &no_memory;
  std::free(const_cast<char*>(made.text));
  std::free(const_cast<char*>(made.rejected));
  std::free(ours);
  return *winner;
}

const char* how_found(gpushim_library& library) noexcept {
  const Outcome& outcome = load(library);
  return outcome.loaded() ? outcome.how : "";
}

List rejected(gpushim_library& library) noexcept {
  const Outcome& outcome = load(library);
  const List pairs =
      outcome.loaded() ? outcome.rejected : explanation_of(library, outcome).rejected;
  return pairs != nullptr ? pairs : "";
}

}  // namespace gpushim::detail

using namespace gpushim::detail;

int gpushim_load(gpushim_library* library) { return load(*library).loaded() ? 1 : 0; }

const char* gpushim_path(gpushim_library* library) {
  const Outcome* outcome = standing_outcome(*library);
  return outcome != nullptr && outcome->loaded() ? outcome->path : nullptr;
}

gpushim_version_number gpushim_version(gpushim_library* library) {
  const Outcome* outcome = standing_outcome(*library);
  return outcome != nullptr && outcome->loaded() ? outcome->version : gpushim_version_number{};
}

int gpushim_has(gpushim_library* library, const char* symbol) {
  const Outcome& outcome = load(*library);
  if (!outcome.loaded() || symbol == nullptr) return 0;
  const KeptErrno kept;
  if (const char* label = paired_with(library->description->labels, symbol)) symbol = label;
  return find_function(*library->description, outcome, symbol) != nullptr ? 1 : 0;
}
