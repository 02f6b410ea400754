// Windows's loader.
#ifdef _WIN32
#include "../../support/paths.hpp"
#include "unicode.hpp"

// From kernel32. psapi.h would ask for a library of its own under older settings.
extern "C" __declspec(dllimport) BOOL WINAPI K32EnumProcessModules(HANDLE, HMODULE*, DWORD, DWORD*);

namespace gpushim::detail::os {
namespace {

const char* system_message(Arena& arena, DWORD code) {
  constexpr DWORD size = 512;
  constexpr DWORD flags =
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
  auto* message = arena.allocate<wchar_t>(size);
  DWORD length =
      message != nullptr ? FormatMessageW(flags, nullptr, code, 0, message, size, nullptr) : 0;
  while (length > 0 && message[length - 1] <= L' ') message[--length] = L'\0';
  return arena.format("error %d%s%s", static_cast<int>(code), length > 0 ? ": " : "",
                      narrow(arena, message));
}

// With a null module, the program's own path.
const char* module_path(Arena& arena, HMODULE module) {
  for (DWORD size = MAX_PATH;; size *= 2) {
    auto* name = arena.allocate<wchar_t>(size);
    if (name == nullptr || GetModuleFileNameW(module, name, size) < size)
      return narrow(arena, name);
  }
}

OpenFailure classify(DWORD code) {
  switch (code) {
    case ERROR_MOD_NOT_FOUND:
    case ERROR_PROC_NOT_FOUND:
    case ERROR_BAD_EXE_FORMAT:
      return OpenFailure::dependency;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
      return OpenFailure::memory;
    case ERROR_TOO_MANY_OPEN_FILES:
      return OpenFailure::descriptors;
    default:
      return OpenFailure::other;
  }
}

}  // namespace

bool is_static_program() { return false; }

const char* own_module_path(Arena& arena) {
  HMODULE module = nullptr;
  constexpr DWORD flags =
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
  return GetModuleHandleExW(flags, reinterpret_cast<const wchar_t*>(&own_module_path), &module) != 0
             ? module_path(arena, module)
             : "";
}

const char* program_path(Arena& arena) { return module_path(arena, nullptr); }

// With these flags, neither the library nor what it needs comes from the working directory or PATH.
OpenResult open_library(Arena& arena, const char* name) {
  const bool is_bare = is_bare_name(name);
  const DWORD flags =
      LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (is_bare ? 0 : LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX, &mode);  // Show no dialog.
  HMODULE handle =
      LoadLibraryExW(is_bare ? wide(arena, name) : system_path(arena, name), nullptr, flags);
  const DWORD code = GetLastError();
  SetThreadErrorMode(mode, nullptr);
  if (handle != nullptr) return {handle};
  const char* message = system_message(arena, code);
  // As dlerror's text does, it starts with the name if there was no such file.
  const bool has_no_file = is_bare || inspect(arena, name).kind == FileKind::absent;
  return {nullptr, has_no_file ? arena.format("%s: %s", name, message) : message, classify(code)};
}

void* open_if_loaded(Arena& arena, const char* path) {
  HMODULE handle = nullptr;
  return GetModuleHandleExW(0, system_path(arena, path), &handle) != 0 ? handle : nullptr;
}

void close_library(void* handle) { FreeLibrary(static_cast<HMODULE>(handle)); }

Exports exports_of(Arena& /*arena*/, void* handle) { return {handle, {}, {}}; }

// Windows has no preloading.
void add_hooks(Arena& /*arena*/, Exports& /*exports*/, const char* /*prefix*/) {}

void* find_symbol(const Exports& exports, const char* symbol) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(exports.handle), symbol));
}

LoadedLibrary describe_library(Arena& arena, void* handle) {
  const char* path = module_path(arena, static_cast<HMODULE>(handle));
  return {file_name(path), path};
}

Vector<LoadedLibrary> loaded_libraries(Arena& arena, const char* prefix) {
  Vector<LoadedLibrary> found(arena);
  DWORD size = 0;
  HMODULE first = nullptr;
  K32EnumProcessModules(GetCurrentProcess(), &first, sizeof(HMODULE), &size);
  const std::size_t count = size / sizeof(HMODULE);
  auto* modules = arena.allocate<HMODULE>(count);
  if (modules == nullptr) return found;
  K32EnumProcessModules(GetCurrentProcess(), modules, size, &size);
  const char* glob = arena.format("%s*", prefix);
  for (std::size_t index = 0; index < count && modules[index] != nullptr; ++index) {
    const LoadedLibrary library = describe_library(arena, modules[index]);
    if (*library.path != '\0' && name_matches(glob, library.soname)) found.add(library);
  }
  return found;
}

Strings library_path(Arena& arena, void* /*opener*/) {
  auto* system = arena.allocate<wchar_t>(MAX_PATH);
  if (system != nullptr) GetSystemDirectoryW(system, MAX_PATH);
  Strings folders(arena);
  folders.add(folder_of(arena, module_path(arena, nullptr)));
  folders.add(narrow(arena, system));
  return folders;
}

Strings with_processor_subfolders(Arena& arena, const char* folder) {
  Strings folders(arena);
  folders.add(folder);
  return folders;
}

// An entry of PATH in quotes may hold a semicolon.
Strings fallback_folders(Arena& arena, const char* /*prefix*/) {
  Strings folders(arena);
  for (const char* rest = variable("PATH"); rest != nullptr && *rest != '\0';) {
    const bool is_quoted = *rest == '"';
    if (is_quoted) ++rest;
    const std::size_t length = std::strcspn(rest, is_quoted ? "\"" : ";");
    if (length != 0) folders.add(arena.copy(rest, length));
    rest += length + (rest[length] != '\0' ? 1 : 0);
  }
  return folders;
}

}  // namespace gpushim::detail::os
#endif
