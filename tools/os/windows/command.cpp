// Windows has no exec, so this process starts the command and waits for it.
#ifdef _WIN32
#include "win32.hpp"

namespace gpushim::tool::os {
namespace {

namespace fs = std::filesystem;

// Searches as cmd does. CreateProcess would try gpushim's own folder first, and no batch file.
fs::path find_program(const fs::path& name) {
  Words endings{".com", ".exe", ".bat", ".cmd"};
  if (name.has_extension()) endings.insert(endings.begin(), "");
  Words folders;
  if (NeedCurrentDirectoryForExePathW(name.c_str()) != 0 || name.has_parent_path())
    folders.emplace_back(".");
  if (!name.has_parent_path()) {
    for (const std::string& folder : path_folders()) folders.push_back(folder);
  }
  for (const std::string& folder : folders) {
    for (const std::string& ending : endings) {
      std::error_code ignored;
      const fs::path file = (to_path(folder) / name).concat(wide(ending));
      if (fs::is_regular_file(file, ignored)) return fs::absolute(file).make_preferred();
    }
  }
  return {};
}

// Each program splits its command line by its own rules, and those of cmd are not the C library's.
// So the words are never quoted again.
std::wstring command_line_after(std::size_t words) {
  const wchar_t* rest = GetCommandLineW();
  const auto is_blank = [&] { return *rest == L' ' || *rest == L'\t'; };
  for (; words > 0; --words) {
    while (is_blank()) ++rest;
    for (bool is_quoted = false; *rest != L'\0' && (is_quoted || !is_blank()); ++rest)
      is_quoted = is_quoted != (*rest == L'"');
  }
  return rest;
}

// The command gets Ctrl-C too, and decides what to do.
BOOL WINAPI leave_to_command(DWORD /*event*/) { return TRUE; }

}  // namespace

CommandResult hand_over_to(const Words& command) {
  const fs::path program = find_program(to_path(command.front()));
  if (program.empty()) return {127, error_text(ERROR_FILE_NOT_FOUND)};
  // Ours are this program's name, the words before the command, and the command's name.
  const std::size_t ours = arguments(0, nullptr).size() + 2 - command.size();
  std::wstring line = L'"' + program.native() + L'"' + command_line_after(ours);

  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION started{};
  SetConsoleCtrlHandler(leave_to_command, TRUE);
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                     &started) == 0)
    return {126, error_text(GetLastError())};
  CloseHandle(started.hThread);
  const Handle process(started.hProcess);
  const Handle tie = tie_to_this_process(process.get());
  WaitForSingleObject(process.get(), INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(process.get(), &status);
  return {static_cast<int>(status), ""};
}

}  // namespace gpushim::tool::os
#endif
