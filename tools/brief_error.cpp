#include "brief_error.hpp"

#include <gpushim/detail/library.hpp>

#include <cstring>

#include "messages.hpp"
#include "os/os.hpp"

namespace gpushim::tool {
namespace {

// The variable that forces the search to this candidate, or null.
const char* variable_naming(const gpushim_library& library, const std::string& candidate) {
  for (const char* variable : library.description->variables) {
    if (os::variable(variable) == candidate) return variable;
  }
  return nullptr;
}

}  // namespace

bool is_path(const std::string& candidate) {
  return candidate.find_first_of(os::separators) != std::string::npos;
}

std::string brief_error(gpushim_library* library) {
  std::string text;
  for (const auto& [candidate, why] : detail::rejections(*library)) {
    // A rejection that names the API, such as GPUSHIM_DISABLE's, is about the whole search.
    const bool is_whole_search = std::strcmp(candidate, library->description->api) == 0;
    if (const char* variable = variable_naming(*library, candidate)) {
      text += assignment(variable, candidate) + ": " + why + "\n";
    } else if (is_path(candidate) || is_whole_search) {
      text += std::string(candidate) + ": " + why + "\n";
    }
  }
  // The advice is the message's last line.
  const std::string message = gpushim_error(library);
  return text + message.substr(message.rfind('\n') + 1);
}

}  // namespace gpushim::tool
