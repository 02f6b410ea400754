#include "messages.hpp"

#include <gpushim/error.hpp>

#include <algorithm>
#include <cctype>
#include <cstring>

#include "os/os.hpp"

namespace gpushim::tool {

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
  const bool is_word = !value.empty() && std::all_of(value.begin(), value.end(), is_plain);
  if (is_word || os::is_windows) return variable + "=" + value;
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

}  // namespace gpushim::tool
