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

const char* system_message(Arena& arena, DWORD code) {
  constexpr DWORD room = 512;
  constexpr DWORD flags =
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
  wchar_t* message = wide_buffer(arena, room);
  DWORD length =
      message != nullptr ? FormatMessageW(flags, nullptr, code, 0, message, room, nullptr) : 0;
  while (length > 0 && message[length - 1] <= L' ') message[--length] = L'\0';
  return arena.format("error %d%s%s", static_cast<int>(code), length > 0 ? ": " : "",
                      narrow(arena, message));
}

}  // namespace

unsigned long last_error() { return GetLastError(); }
void set_last_error(unsigned long code) { SetLastError(code); }

Id this_thread() { return GetCurrentThreadId(); }
Id this_process() { return GetCurrentProcessId(); }

const char* variable(const char* name) {
  Arena arena;
  const wchar_t* key = wide(arena, name);
  const DWORD room = GetEnvironmentVariableW(key, nullptr, 0);
  wchar_t* value = wide_buffer(arena, room);
  if (value == nullptr || GetEnvironmentVariableW(key, value, room) >= room) return nullptr;
  const char* text = narrow(arena, value);
  for (const Value* known = read(values); known != nullptr; known = known->earlier) {
    if (equal(known->text, text)) return known->text;
  }
  text = keep(text);
  Value* added = text != nullptr ? allocate(Value{nullptr, text}) : nullptr;
  if (added != nullptr) push(values, added);
  return text;
}

void print_error(const char* text) {
  std::fputs(text, stderr);
  std::fflush(stderr);
}

// With these flags neither the library nor what it needs comes from the working directory or PATH.
Opened open_library(Arena& arena, const char* name) {
  const bool bare = file_name(name) == name;
  const DWORD flags =
      LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (bare ? 0 : LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX, &mode);  // No dialog.
  HMODULE handle =
      LoadLibraryExW(bare ? wide(arena, name) : system_path(arena, name), nullptr, flags);
  const DWORD code = GetLastError();
  SetThreadErrorMode(mode, nullptr);
  if (handle != nullptr) return {handle, ""};
  const char* message = system_message(arena, code);
  const bool has_no_file = bare || inspect(arena, name, nullptr) == File::absent;
  return {nullptr, has_no_file ? arena.format("%s: %s", name, message) : message};
}

void* open_if_loaded(const char* path) {
  Arena arena;
  HMODULE handle = nullptr;
  return GetModuleHandleExW(0, system_path(arena, path), &handle) != 0 ? handle : nullptr;
}

void close_library(void* handle) { FreeLibrary(static_cast<HMODULE>(handle)); }

void* find_symbol(void* handle, const char* symbol) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle), symbol));
}

const char* path_of(Arena& arena, void* handle) {
  for (DWORD room = MAX_PATH;; room *= 2) {
    wchar_t* name = wide_buffer(arena, room);
    if (name == nullptr || GetModuleFileNameW(static_cast<HMODULE>(handle), name, room) < room)
      return narrow(arena, name);
  }
}

const char* soname_of(void* /*handle*/) { return ""; }

List loaded_libraries(Arena& arena, const char* stem) {
  DWORD size = 0;
  HMODULE first = nullptr;
  K32EnumProcessModules(GetCurrentProcess(), &first, sizeof(HMODULE), &size);
  const std::size_t count = size / sizeof(HMODULE);
  auto* modules = reinterpret_cast<HMODULE*>(arena.allocate(size));
  if (modules == nullptr) return "";
  K32EnumProcessModules(GetCurrentProcess(), modules, size, &size);
  const char* pattern = arena.format("%s*", stem);
  List pairs = "";
  for (std::size_t index = 0; index < count && modules[index] != nullptr; ++index) {
    const char* path = path_of(arena, modules[index]);
    if (*path != '\0' && name_matches(pattern, file_name(path)))
      pairs = arena.append(arena.append(pairs, file_name(path)), path);
  }
  return pairs;
}

List system_folders(Arena& arena) {
  wchar_t* system = wide_buffer(arena, MAX_PATH);
  if (system != nullptr) GetSystemDirectoryW(system, MAX_PATH);
  return arena.append(folder_of(arena, path_of(arena, nullptr)), narrow(arena, system));
}

List with_further_folders(Arena& arena, List list, const char* /*stem*/) {
  for (const char* rest = variable("PATH"); rest != nullptr && *rest != '\0';) {
    const bool quoted = *rest == '"';
    rest += quoted ? 1 : 0;
    const std::size_t length = std::strcspn(rest, quoted ? "\"" : ";");
    list = arena.append(list, arena.start_of(rest, length));
    rest += length + (rest[length] != '\0' ? 1 : 0);
  }
  return list;
}

}  // namespace gpushim::detail::os
#endif
