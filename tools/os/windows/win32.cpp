#ifdef _WIN32
#include "win32.hpp"

#include <array>
#include <utility>

namespace gpushim::tool::os {

std::wstring wide(const std::string& text) {
  // A byte never gives more than one unit.
  std::wstring converted(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  converted.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, converted.data(), size));
  return converted;
}

std::string narrow(const std::wstring& text) {
  // A unit never gives more than three bytes.
  std::string converted(3 * text.size(), '\0');
  converted.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                       converted.data(), static_cast<int>(converted.size()),
                                       nullptr, nullptr));
  return converted;
}

std::string error_text(DWORD code) {
  constexpr DWORD size = 512;
  std::array<wchar_t, size> words{};
  FormatMessageW(
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
      nullptr, code, 0, words.data(), size, nullptr);
  std::string text = narrow(words.data());
  text.erase(text.find_last_not_of(". \r\n") + 1);
  return "error " + std::to_string(code) + (text.empty() ? "" : ": ") + text;
}

std::vector<std::wstring> environment() {
  std::vector<std::wstring> settings;
  wchar_t* block = GetEnvironmentStringsW();
  for (const wchar_t* rest = block; *rest != L'\0'; rest += settings.back().size() + 1)
    settings.emplace_back(rest);
  FreeEnvironmentStringsW(block);
  return settings;
}

std::string name_of_setting(const std::wstring& setting) {
  // cmd keeps each drive's working directory under a name that starts with =.
  std::string name = narrow(setting.substr(0, setting.find(L'=', 1)));
  for (char& letter : name) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return name;
}

Words path_folders() {
  Words folders;
  std::string folder;
  bool is_quoted = false;
  for (const char letter : variable("PATH").value_or("") + list_separator) {
    if (letter == '"') {
      is_quoted = !is_quoted;
    } else if (letter != list_separator || is_quoted) {
      folder += letter;
    } else if (!folder.empty()) {
      folders.push_back(std::exchange(folder, ""));
    }
  }
  return folders;
}

Handle tie_to_this_process(HANDLE process) {
  Handle job = own(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job.get(), process);
  return job;
}

}  // namespace gpushim::tool::os
#endif
