// This process's arguments, streams and environment.
#ifdef _WIN32
#include "win32.hpp"

#include <shellapi.h>
#include <cerrno>

namespace gpushim::tool::os {

// main's own are in the ANSI code page.
Words arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** all = CommandLineToArgvW(GetCommandLineW(), &count);
  Words words;
  for (int index = 1; index < count; ++index) words.push_back(narrow(all[index]));
  LocalFree(static_cast<void*>(all));
  return words;
}

// write() goes round the C library's streams, and a later file never takes a stream's place.
void prepare_standard_streams() {}

bool write(std::FILE* stream, const std::string& text) {
  HANDLE handle = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  DWORD count = 0;
  bool is_written = false;
  if (GetConsoleMode(handle, &mode) != 0) {
    // A console would read bytes in its own code page.
    const std::wstring units = wide(text);
    is_written =
        WriteConsoleW(handle, units.data(), static_cast<DWORD>(units.size()), &count, nullptr) != 0;
  } else {
    is_written =
        WriteFile(handle, text.data(), static_cast<DWORD>(text.size()), &count, nullptr) != 0 &&
        count == text.size();
  }
  if (!is_written) errno = GetLastError() == ERROR_DISK_FULL ? ENOSPC : EIO;
  return is_written;
}

std::optional<std::string> variable(const std::string& name) {
  const std::wstring key = wide(name);
  const DWORD size = GetEnvironmentVariableW(key.c_str(), nullptr, 0);
  if (size == 0) return std::nullopt;
  std::wstring value(size, L'\0');
  value.resize(GetEnvironmentVariableW(key.c_str(), value.data(), size));
  return narrow(value);
}

Words variable_names() {
  Words names;
  for (const std::wstring& setting : environment()) names.push_back(name_of_setting(setting));
  return names;
}

void set_variable(const std::string& name, const std::string& value) {
  SetEnvironmentVariableW(wide(name).c_str(), wide(value).c_str());
}

void unset_variable(const std::string& name) {
  SetEnvironmentVariableW(wide(name).c_str(), nullptr);
}

}  // namespace gpushim::tool::os
#endif
