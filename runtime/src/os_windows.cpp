// Processes and the loader, on Windows.
#ifdef _WIN32
#include <cstdio>

#include "os.hpp"
#include "shared.hpp"
#include "windows.hpp"

// From kernel32. psapi.h would ask for a library of its own under older settings.
extern "C" __declspec(dllimport) BOOL WINAPI K32EnumProcessModules(HANDLE, HMODULE*, DWORD, DWORD*);

namespace gpushim::detail::os {
namespace {

// Each value that a variable has had, in UTF-8, since callers keep the pointer.
struct Value {
  const Value* earlier;
  const char* text;
};

const Value* values = nullptr;

void add_system_message(DWORD code, Text& text) {
  const Wide message(std::size_t{512});
  DWORD length = FormatMessageW(
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
      nullptr, code, 0, message.data(), message.capacity(), nullptr);
  while (length > 0 && message.data()[length - 1] <= L' ') message.data()[--length] = L'\0';
  text.add({"error "});
  text.add_number(code);
  text.add({length > 0 ? ": " : ""});
  add_narrow(message.c_str(), text);
}

}  // namespace

unsigned long last_error() { return GetLastError(); }
void set_last_error(unsigned long code) { SetLastError(code); }

Id this_thread() { return GetCurrentThreadId(); }
Id this_process() { return GetCurrentProcessId(); }

const char* variable(const char* name) {
  const Wide key(name);
  const Wide value(GetEnvironmentVariableW(key.c_str(), nullptr, 0) + std::size_t{1});
  const DWORD length = GetEnvironmentVariableW(key.c_str(), value.data(), value.capacity());
  if (length == 0 || length >= value.capacity()) return nullptr;
  Text text;
  add_narrow(value.c_str(), text);
  for (const Value* known = read(values); known != nullptr; known = known->earlier) {
    if (equal(known->text, text.c_str())) return known->text;
  }
  Value* added = text.empty() ? nullptr : allocate(Value{nullptr, nullptr});
  if (added == nullptr) return nullptr;
  added->text = text.release();
  push(values, added);
  return added->text;
}

void print_error(const char* text) {
  std::fputs(text, stderr);
  std::fflush(stderr);
}

// With these flags neither the library nor what it needs comes from the working directory or PATH.
void* open_library(const char* name, Text& error) {
  const bool bare = file_name(name) == name;
  const DWORD flags =
      LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (bare ? 0 : LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX, &mode);  // No dialog.
  HMODULE handle = LoadLibraryExW((bare ? Wide(name) : system_path(name)).c_str(), nullptr, flags);
  const DWORD code = GetLastError();
  SetThreadErrorMode(mode, nullptr);
  if (handle != nullptr) return handle;
  if (bare || entry_at(name) == Entry::none) error.add({name, ": "});
  add_system_message(code, error);
  return nullptr;
}

void* open_if_loaded(const char* path) {
  HMODULE handle = nullptr;
  return GetModuleHandleExW(0, system_path(path).c_str(), &handle) != 0 ? handle : nullptr;
}

void close_library(void* handle) { FreeLibrary(static_cast<HMODULE>(handle)); }

void* find_symbol(void* handle, const char* symbol) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle), symbol));
}

void add_path_of(void* handle, Text& path) {
  const Wide name(longest_wide_text);
  GetModuleFileNameW(static_cast<HMODULE>(handle), name.data(), name.capacity());
  add_narrow(name.c_str(), path);
}

const char* soname_of(void* /*handle*/) { return ""; }

void add_loaded_libraries(const char* stem, Text& pairs) {
  DWORD size = 0;
  HMODULE first = nullptr;
  K32EnumProcessModules(GetCurrentProcess(), &first, sizeof(HMODULE), &size);
  const std::size_t count = size / sizeof(HMODULE);
  auto* modules = static_cast<HMODULE*>(std::calloc(count + 1, sizeof(HMODULE)));
  if (modules == nullptr) return;
  K32EnumProcessModules(GetCurrentProcess(), modules, size, &size);
  const Text pattern{stem, "*"};
  for (std::size_t index = 0; index < count && modules[index] != nullptr; ++index) {
    Text path;
    add_path_of(modules[index], path);
    if (path.empty() || !name_matches(pattern.c_str(), file_name(path.c_str()))) continue;
    pairs.add_entry({file_name(path.c_str())});
    pairs.add_entry({path.c_str()});
  }
  std::free(static_cast<void*>(modules));
}

void add_system_folders(Text& folders) {
  Text program;
  Text beside;
  add_path_of(nullptr, program);
  add_folder_of(program.c_str(), beside);
  folders.add_entry({beside.c_str()});
  const Wide system(std::size_t{MAX_PATH});
  Text narrow;
  GetSystemDirectoryW(system.data(), system.capacity());
  add_narrow(system.c_str(), narrow);
  folders.add_entry({narrow.c_str()});
}

void add_further_folders(const char* /*stem*/, Text& folders) {
  for (const char* rest = variable("PATH"); rest != nullptr && *rest != '\0';) {
    const bool quoted = *rest == '"';
    rest += quoted ? 1 : 0;
    const std::size_t length = std::strcspn(rest, quoted ? "\"" : ";");
    Text folder;
    folder.add(rest, length);
    folders.add_entry({folder.c_str()});
    rest += length + (rest[length] != '\0' ? 1 : 0);
  }
}

}  // namespace gpushim::detail::os
#endif
