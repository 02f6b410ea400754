#ifdef _WIN32
#include <string_view>

#include "win32.hpp"

namespace gpushim::tool::os {
namespace {

constexpr DWORD longest_path = 32768;

}  // namespace

std::filesystem::path to_path(const std::string& text) { return wide(text); }
std::string to_text(const std::filesystem::path& path) { return narrow(path.native()); }

// MinGW's std::filesystem neither follows a link nor settles the case of a name.
std::string real_path(const std::string& path) {
  const Handle file = own(CreateFileW(wide(path).c_str(), 0, 0, nullptr, OPEN_EXISTING,
                                      FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  std::wstring name(longest_path, L'\0');
  name.resize(file ? GetFinalPathNameByHandleW(file.get(), name.data(), longest_path, 0) : 0);
  if (name.empty()) return path;
  constexpr std::wstring_view drive = LR"(\\?\)";
  constexpr std::wstring_view share = LR"(\\?\UNC\)";
  if (name.rfind(share, 0) == 0) return R"(\\)" + narrow(name.substr(share.size()));
  return narrow(name.substr(drive.size()));
}

std::filesystem::path program_path() {
  std::wstring name(longest_path, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
  return to_path(real_path(narrow(name)));
}

}  // namespace gpushim::tool::os
#endif
