#include "diagnosis.hpp"

#include <algorithm>

#include "advice.hpp"
#include "hidden_devices.hpp"
#include "messages.hpp"

namespace gpushim::tool {
namespace {

std::string how_to_select(const Copy& copy, const Backend& in_use) {
  const std::string setting = assignment(copy.variable, copy.path);
  if (copy.library.backend == &in_use) return "Set " + setting;
  return "Link gpushim::" + std::string(copy.library.backend->binding) + ", and set " + setting;
}

// The first copy that has a device, or null.
const Copy* copy_with_device(const std::vector<Copy>& copies) {
  const auto found = std::find_if(copies.begin(), copies.end(),
                                  [](const Copy& copy) { return !copy.devices.names.empty(); });
  return found != copies.end() ? &*found : nullptr;
}

Problems why_not_loaded(const LibraryFacts& library, const Backend& backend, const Copies& copies) {
  Problems problems;
  // The process that crashed or hung could not say which file it was loading.
  if (library.backend == nullptr) {
    for (const Copy& copy : copies.fatal) {
      problems.push_back({"On loading " + copy.path + ", " + copy.library.message + ".",
                          "Reinstall or remove that file.", Problem::Kind::library});
    }
  }
  if (copies.usable.empty()) return problems;
  const Copy* best = copy_with_device(copies.usable);
  problems.push_back({"Another copy is usable, but the search does not lead to it.",
                      how_to_select(best != nullptr ? *best : copies.usable.front(), backend),
                      Problem::Kind::library});
  return problems;
}

// Changes that were tried, and gave a device.
Problems proven_cures(const Diagnosis& found, std::chrono::seconds limit) {
  const Backend& backend = *found.library.backend;
  if (const Copy* copy = copy_with_device(found.other_copies)) {
    return {{"This copy has no device, but " + copy->path + " has " +
                 joined(copy->devices.names, ", ") + ".",
             how_to_select(*copy, backend)}};
  }
  // A library that hangs would use up the limit again.
  if (!found.devices.answered) return {};
  return find_hiding_variables(backend.operations().hiding_variables, [&](const Variables& unset) {
    return has_device_without(backend, unset, limit);
  });
}

// The driver's own answer comes first, and what the backend's examination found comes next.
Problems why_no_device(const Diagnosis& found, const Problems& examined,
                       std::chrono::seconds limit) {
  Problems problems = found.devices.problems;
  if (problems.empty()) {
    problems.push_back({found.devices.answered ? "The library lists no device."
                                               : "The library failed while it listed its devices.",
                        advice::no_device});
  }
  const Problems proven = proven_cures(found, limit);
  // A cure that is known to work replaces the guesses.
  if (!proven.empty()) problems.resize(1);
  append(problems, examined);
  for (const Problem& problem : proven) {
    const auto is_same = [&](const Problem& known) { return known.cause == problem.cause; };
    if (std::none_of(examined.begin(), examined.end(), is_same)) problems.push_back(problem);
  }
  if (!proven.empty() || !examined.empty()) problems.front().cure.clear();
  if (proven.empty()) {
    append(problems,
           suspect_hiding_variables(found.library.backend->operations().hiding_variables));
  }
  return problems;
}

}  // namespace

Diagnosis diagnose(const std::string& name, std::chrono::seconds limit) {
  Diagnosis found;
  found.library = probe_library(name, limit);
  if (found.library.status == GPUSHIM_DISABLED) return found;
  const Backend& backend =
      found.library.backend != nullptr ? *found.library.backend : backend_named(name);
  const Copies copies = find_other_copies(backend, found.library.file, limit);
  found.other_copies = copies.usable;
  if (!found.library.loaded()) {
    found.problems = why_not_loaded(found.library, backend, copies);
    return found;
  }

  const Operations operations = backend.operations();
  found.devices = probe_devices(backend, limit);
  const bool has_device = !found.devices.names.empty();
  if (operations.examine != nullptr)
    found.problems = operations.examine({found.library, has_device, limit});
  if (operations.devices != nullptr && !has_device)
    found.problems = why_no_device(found, found.problems, limit);
  return found;
}

}  // namespace gpushim::tool
