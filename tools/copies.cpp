#include "copies.hpp"

#include <gpushim/detail/library.hpp>

#include <set>
#include <string_view>

#include "isolate.hpp"
#include "os/os.hpp"

namespace gpushim::tool {
namespace {

std::vector<const Backend*> bindings_starting_with(const Backend& first) {
  std::vector<const Backend*> found{&first};
  for (const Backend& backend : backends()) {
    if (&backend != &first && std::string_view(backend.api) == first.api) found.push_back(&backend);
  }
  return found;
}

Fields list_paths(FieldReader& arguments) {
  Fields paths;
  const auto add = [](const char* path, void* all) {
    static_cast<Fields*>(all)->emplace_back(path);
  };
  detail::for_each_copy(*backend_named(arguments.text()).library(), add, &paths);
  return paths;
}
const Job paths_job("paths", list_paths);

Fields paths_for(const Backend& backend, std::chrono::seconds limit) {
  return isolate(paths_job, {backend.binding}, {limit, ChildOutput::dropped}).fields;
}

// The binding's own variable comes before the API's, and outranks it. The API's is the usual one,
// but it would also send the other bindings to a file that they refuse.
std::string selecting_variable(const Backend& backend, bool is_for_other_binding) {
  std::string chosen;
  for (const char* variable : backend.library()->description->variables) {
    chosen = variable;
    if (is_for_other_binding || !os::variable(variable).value_or("").empty()) break;
  }
  return chosen;
}

}  // namespace

Copies find_other_copies(const Backend& backend, const std::string& file_in_use,
                         std::chrono::seconds limit) {
  Copies copies;
  std::set<std::string> settled{file_in_use};
  for (const Backend* binding : bindings_starting_with(backend)) {
    const std::string variable = selecting_variable(*binding, binding != &backend);
    for (const std::string& path : paths_for(*binding, limit)) {
      const std::string file = os::real_path(path);
      if (settled.count(file) != 0) continue;
      const LibraryFacts library = probe_file(*binding, path, limit);
      if (library.loaded()) {
        copies.usable.push_back(
            {path, variable, library, probe_devices_of_file(*binding, path, limit)});
        settled.insert(file);
      } else if (library.backend == nullptr) {
        copies.fatal.push_back({path, variable, library, {}});
        settled.insert(file);
      }
    }
  }
  return copies;
}

}  // namespace gpushim::tool
