#include "library.hpp"

#include "shared.hpp"
#include "text.hpp"

namespace gpushim::detail {
namespace {

constexpr Outcome out_of_memory{nullptr, nullptr, nullptr, "gpushim: out of memory",
                                GPUSHIM_OUT_OF_MEMORY};

// A failed search stands only until the settings change.
bool stands(const Outcome* outcome, const gpushim_library& library) {
  return outcome != nullptr &&
         (outcome->cause == GPUSHIM_OK || outcome->settings == read(library.settings));
}

}  // namespace

const Outcome* standing_outcome(const gpushim_library& library) {
  const Outcome* outcome = read(library.outcome);
  return stands(outcome, library) ? outcome : nullptr;
}

// Threads that arrive together each search, and the first to finish decides for all.
const Outcome& load(gpushim_library& library) {
  if (const Outcome* outcome = standing_outcome(library)) return *outcome;
  const KeptErrno kept;
  const Outcome found = search(*library.description, read(library.settings));
  Outcome* ours = found.text != nullptr ? allocate(found) : nullptr;
  const Outcome* winner = &out_of_memory;
  if (ours != nullptr) {
    do {
      if (try_push(library.outcome, ours)) return *ours;
    } while (!stands(ours->earlier, library));
    winner = ours->earlier;
  }
  std::free(const_cast<char*>(found.text));
  std::free(ours);
  return *winner;
}

}  // namespace gpushim::detail

using namespace gpushim::detail;

int gpushim_load(gpushim_library* library) { return load(*library).cause == GPUSHIM_OK ? 1 : 0; }

const char* gpushim_path(gpushim_library* library) {
  const Outcome* outcome = standing_outcome(*library);
  return outcome != nullptr && outcome->cause == GPUSHIM_OK ? outcome->text : nullptr;
}

int gpushim_set_path(gpushim_library* library, const char* path) {
  if (gpushim_path(library) != nullptr) return 0;
  Text copy{path != nullptr ? path : ""};
  if (copy.empty() && path != nullptr && *path != '\0') return 0;
  Setting* setting = allocate(Setting{nullptr, ""});
  if (setting == nullptr) return 0;
  if (!copy.empty()) setting->path = copy.release();
  push(library->settings, setting);
  return 1;
}

int gpushim_has(gpushim_library* library, const char* symbol) {
  const Outcome& outcome = load(*library);
  if (outcome.cause != GPUSHIM_OK || symbol == nullptr) return 0;
  const KeptErrno kept;
  return find_function(*library->description, outcome.handle, symbol) != nullptr ? 1 : 0;
}
