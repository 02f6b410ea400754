#include "messages.hpp"

#include <gpushim/detail/library.hpp>
#include <gpushim/error.hpp>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>

namespace gpushim::tool {
namespace {

// The variable that forces the search to this candidate, or null.
const char* variable_naming(const gpushim_library& library, const std::string& candidate) {
  for (const char* variable : library.description->variables) {
    const char* value = std::getenv(variable);
    if (value != nullptr && candidate == value) return variable;
  }
  return nullptr;
}

}  // namespace

std::string joined(const std::vector<std::string>& pieces, const char* separator) {
  std::string text;
  for (const std::string& piece : pieces) text.append(text.empty() ? "" : separator).append(piece);
  return text;
}

std::string device_label(const std::string& name) { return name.empty() ? "unnamed device" : name; }

std::vector<std::string> device_labels(std::vector<std::string> names) {
  for (std::string& name : names) name = device_label(name);
  return names;
}

std::string version_text(gpushim_version_number version) {
  if (version.major == 0) return "";
  return std::to_string(version.major) + "." + std::to_string(version.minor);
}

std::string assignment(const std::string& variable, const std::string& value) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::strchr("/._-+,:@", letter) != nullptr;
  };
  if (!value.empty() && std::all_of(value.begin(), value.end(), is_plain))
    return variable + "=" + value;
  std::string text = variable + "='";
  for (const char letter : value) text += letter == '\'' ? "'\\''" : std::string(1, letter);
  return text + "'";
}

std::string code_text(const char* name, int code) {
  return std::string(name) + " (" + std::to_string(code) + ")";
}

std::string describe(const std::exception& error) {
  const auto* call = dynamic_cast<const Error*>(&error);
  if (call == nullptr) return error.what();
  return code_text(call->name(), call->code()) + (*call->reason() != '\0' ? "\n" : "") +
         call->reason();
}

bool is_path(const std::string& candidate) { return candidate.find('/') != std::string::npos; }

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
