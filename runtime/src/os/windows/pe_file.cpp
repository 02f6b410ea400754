// Reads the headers of a DLL that has not been loaded.
#ifdef _WIN32
#include "unicode.hpp"

// The linker's name for the header of the module that this code is part of.
extern "C" IMAGE_DOS_HEADER __ImageBase;  // NOLINT(bugprone-reserved-identifier)

namespace gpushim::detail::os {
namespace {

template <typename Part>
bool read_part(HANDLE file, std::uint64_t offset, Part& part) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  DWORD count = 0;
  return ReadFile(file, &part, sizeof part, &count, &place) != 0 && count == sizeof part;
}

WORD our_machine() {
  // Through a volatile, since the compiler takes __ImageBase to end with its first header.
  const char* volatile base = reinterpret_cast<const char*>(&__ImageBase);
  return reinterpret_cast<const IMAGE_NT_HEADERS*>(base + __ImageBase.e_lfanew)->FileHeader.Machine;
}

FileKind inspect_open(HANDLE file, std::uint64_t size) {
  IMAGE_DOS_HEADER stub{};
  if (!read_part(file, 0, stub) || stub.e_magic != IMAGE_DOS_SIGNATURE)
    return FileKind::not_a_library;
  const auto start = static_cast<DWORD>(stub.e_lfanew);
  IMAGE_NT_HEADERS headers{};
  if (!read_part(file, start, headers)) return FileKind::truncated;
  if (headers.Signature != IMAGE_NT_SIGNATURE) return FileKind::not_a_library;
  if (headers.FileHeader.Machine != our_machine()) return FileKind::wrong_architecture;
  if ((headers.FileHeader.Characteristics & IMAGE_FILE_DLL) == 0) return FileKind::not_a_library;
  std::uint64_t offset = std::uint64_t{start} + offsetof(IMAGE_NT_HEADERS, OptionalHeader) +
                         headers.FileHeader.SizeOfOptionalHeader;
  for (WORD index = 0; index < headers.FileHeader.NumberOfSections; ++index) {
    IMAGE_SECTION_HEADER section{};
    if (!read_part(file, offset, section) ||
        std::uint64_t{section.PointerToRawData} + section.SizeOfRawData > size) {
      return FileKind::truncated;
    }
    offset += sizeof section;
  }
  return FileKind::library;
}

}  // namespace

FileInfo inspect(Arena& arena, const char* path) {
  const wchar_t* name = system_path(arena, path);
  const DWORD attributes = GetFileAttributesW(name);
  if (attributes == INVALID_FILE_ATTRIBUTES)
    return {FileKind::absent, GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT};
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return {FileKind::folder};
  HANDLE file =
      CreateFileW(name, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return {FileKind::unreadable, EACCES};
  LARGE_INTEGER size{};
  const FileKind kind = GetFileType(file) == FILE_TYPE_DISK && GetFileSizeEx(file, &size) != 0
                            ? inspect_open(file, static_cast<std::uint64_t>(size.QuadPart))
                            : FileKind::special;
  CloseHandle(file);
  return {kind};
}

Linkage linkage_of(Arena& arena, const char* /*path*/) { return {Strings(arena)}; }

}  // namespace gpushim::detail::os
#endif
