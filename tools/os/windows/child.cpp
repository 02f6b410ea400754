// A child is a new run of this program. It inherits a file that holds the request, and writes its
// answer after that. A pipe would stay open for as long as any process that a driver has started.
#ifdef _WIN32
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "win32.hpp"

namespace gpushim::tool::os {
namespace {

constexpr const char* child_option = "--detail-child";

void require(bool has_succeeded, const char* what) {
  if (has_succeeded) return;
  const DWORD code = GetLastError();
  throw std::runtime_error(std::string("cannot ") + what + ": " + error_text(code));
}

Handle open_for_child(const wchar_t* path, DWORD flags) {
  SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
  return own(CreateFileW(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                         &inherited, OPEN_EXISTING, flags, nullptr));
}

Handle temporary_file() {
  constexpr const char* what = "make a file in the folder that TMP names";
  std::array<wchar_t, MAX_PATH + 1> folder{};
  std::array<wchar_t, MAX_PATH + 1> name{};
  require(GetTempPathW(MAX_PATH, folder.data()) != 0 &&
              GetTempFileNameW(folder.data(), L"gpu", 0, name.data()) != 0,
          what);
  Handle file = open_for_child(name.data(), FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
  require(file != nullptr, what);
  return file;
}

bool append(HANDLE file, const std::string& text) {
  DWORD count = 0;
  return WriteFile(file, text.data(), static_cast<DWORD>(text.size()), &count, nullptr) != 0;
}

std::string contents_of(HANDLE file) {
  DWORD size = GetFileSize(file, nullptr);
  require(size != INVALID_FILE_SIZE && SetFilePointer(file, 0, nullptr, FILE_BEGIN) == 0,
          "read a process's message");
  std::string text(size, '\0');
  require(ReadFile(file, text.data(), size, &size, nullptr) != 0, "read a process's message");
  return text;
}

// Where the child's stdout and stderr go.
Handle output_for(const ChildTask& task) {
  HANDLE self = GetCurrentProcess();
  HANDLE copy = nullptr;
  if (!task.is_quiet) {
    DuplicateHandle(self, GetStdHandle(STD_ERROR_HANDLE), self, &copy, 0, TRUE,
                    DUPLICATE_SAME_ACCESS);
  }
  return copy != nullptr ? own(copy) : open_for_child(L"NUL", 0);
}

// The child could not unset them itself, because each C library in it copies them as it loads.
std::wstring environment_without(const Words& names) {
  std::wstring block;
  for (const std::wstring& setting : environment()) {
    if (std::count(names.begin(), names.end(), name_of_setting(setting)) == 0)
      block.append(setting).push_back(L'\0');
  }
  return block + L'\0';
}

Handle start(const ChildTask& task, HANDLE file) {
  const Handle output = output_for(task);
  // A child that is stuck in a driver must not hold our stdout open, so it inherits only these.
  std::array<HANDLE, 2> inherited{file, output.get()};
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  STARTUPINFOEXW startup{};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = output.get();
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            static_cast<void*>(inherited.data()), sizeof inherited, nullptr,
                            nullptr);

  const std::wstring program = program_path().native();
  std::wstring line = L'"' + program + L"\" " + wide(child_option) + L' ' +
                      std::to_wstring(reinterpret_cast<std::uintptr_t>(file));
  std::wstring variables = environment_without(task.unset);
  PROCESS_INFORMATION started{};
  require(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                         EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT,
                         variables.data(), nullptr, &startup.StartupInfo, &started) != 0,
          "start a process");
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  CloseHandle(started.hThread);
  return own(started.hProcess);
}

// A process that dies of an exception has its code as the exit status.
std::string crash_of(DWORD status) {
  constexpr DWORD old_abort = 3;
  constexpr DWORD fail_fast = 0xC0000409;  // The Universal C Runtime's abort.
  constexpr DWORD first_exception = 0x80000000;
  constexpr DWORD first_negative_status = 0xFFFF0000;  // As after exit(-1).
  if (status == old_abort || status == fail_fast) return "crashed: Aborted";
  if (status < first_exception || status >= first_negative_status) return "";
  std::ostringstream text;
  text << "crashed: " << (status == EXCEPTION_ACCESS_VIOLATION ? "Access violation" : "Exception")
       << " (0x" << std::hex << std::uppercase << status << ')';
  return text.str();
}

std::string wait_for(HANDLE child, std::chrono::seconds limit) {
  const auto milliseconds =
      std::min<long long>(std::chrono::milliseconds(limit).count(), INFINITE - 1);
  if (WaitForSingleObject(child, static_cast<DWORD>(milliseconds)) != WAIT_OBJECT_0) {
    TerminateProcess(child, 1);  // Not waited for: a process stuck in a driver may never end.
    return "gave no answer in " + std::to_string(limit.count()) + " s";
  }
  DWORD status = 0;
  GetExitCodeProcess(child, &status);
  return crash_of(status);
}

}  // namespace

ChildResult run_child(Server /*server*/, const ChildTask& task) {
  const Handle file = temporary_file();
  require(append(file.get(), task.request), "write to a temporary file");
  const Handle child = start(task, file.get());
  const Handle tie = tie_to_this_process(child.get());
  ChildResult result{"", wait_for(child.get(), task.limit)};
  if (result.trouble.empty()) result.answer = contents_of(file.get()).substr(task.request.size());
  return result;
}

void serve_if_child(Server server, const Words& arguments) {
  if (arguments.size() != 2 || arguments.front() != child_option) return;
  // A dialog about a crash would wait for the user.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  const auto number = static_cast<std::uintptr_t>(std::strtoull(arguments[1].c_str(), nullptr, 10));
  HANDLE file = reinterpret_cast<HANDLE>(number);  // NOLINT(performance-no-int-to-ptr)
  SetHandleInformation(file, HANDLE_FLAG_INHERIT, 0);
  append(file, server(contents_of(file)));
  std::fflush(nullptr);
  // Unlike any kind of exit, this runs no more of a DLL's code.
  TerminateProcess(GetCurrentProcess(), 0);
}

}  // namespace gpushim::tool::os
#endif
