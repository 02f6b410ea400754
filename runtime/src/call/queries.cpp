// What a program can ask about a binding's library.
#include "../os/os.hpp"
#include "../search/symbols.hpp"
#include "library.hpp"

namespace gpushim::detail {

const char* how_found(gpushim_library& library) noexcept { return load(library).how; }

Span<Rejection> rejections(gpushim_library& library) noexcept {
  const Outcome& outcome = load(library);
  return outcome.loaded() ? outcome.rejections : explanation_of(library, outcome).rejections;
}

}  // namespace gpushim::detail

int gpushim_load(gpushim_library* library) {
  return gpushim::detail::load(*library).loaded() ? 1 : 0;
}

const char* gpushim_path(gpushim_library* library) {
  const auto* outcome = gpushim::detail::current_outcome(*library);
  return outcome != nullptr && outcome->loaded() ? outcome->path : nullptr;
}

gpushim_version_number gpushim_version(gpushim_library* library) {
  const auto* outcome = gpushim::detail::current_outcome(*library);
  return outcome != nullptr ? outcome->version : gpushim_version_number{};
}

int gpushim_has(gpushim_library* library, const char* symbol) {
  using namespace gpushim::detail;
  const Outcome& outcome = load(*library);
  if (!outcome.loaded() || symbol == nullptr) return 0;
  const os::SavedErrno saved;
  const Description& description = *library->description;
  const char* exported = exported_name(description, symbol);
  return find_function(description, outcome.source, exported) != nullptr ? 1 : 0;
}
