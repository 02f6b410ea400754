// The tracer's file, on Windows.
#if defined(GPUSHIM_TRACING) && defined(_WIN32)
#include <cerrno>
#include <initializer_list>

#include "../trace_file.hpp"
#include "unicode.hpp"

namespace gpushim::detail::trace {
namespace {

// The locks are on bytes that no log reaches. The claims have a byte for each process.
constexpr std::uint64_t writing = std::uint64_t{1} << 62U;
constexpr std::uint64_t claims = writing + 1;
constexpr DWORD most_processes = MAXDWORD;

// NOLINTNEXTLINE(performance-no-int-to-ptr)
HANDLE handle_of(const File& file) { return reinterpret_cast<HANDLE>(file.handle); }

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  return place;
}

bool lock_bytes(const File& file, std::uint64_t start, DWORD length) {
  OVERLAPPED place = at_offset(start);
  return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, length,
                    0, &place) != 0;
}

void unlock_bytes(const File& file, std::uint64_t start, DWORD length) {
  OVERLAPPED place = at_offset(start);
  UnlockFileEx(handle_of(file), 0, length, 0, &place);
}

// Windows does not tell one pipe or console from another.
File file_at(HANDLE handle) {
  if (handle == nullptr || handle == INVALID_HANDLE_VALUE) return {};
  File file{File::Kind::stream, reinterpret_cast<std::intptr_t>(handle)};
  BY_HANDLE_FILE_INFORMATION details{};
  if (GetFileType(handle) != FILE_TYPE_DISK) return file;
  file.kind = File::Kind::regular;
  if (GetFileInformationByHandle(handle, &details) != 0) {
    file.device = details.dwVolumeSerialNumber;
    file.inode = (std::uint64_t{details.nFileIndexHigh} << 32U) | details.nFileIndexLow;
  }
  return file;
}

File borrow(DWORD which) {
  File file = file_at(GetStdHandle(which));
  if (file.kind != File::Kind::none) file.kind = File::Kind::borrowed;
  return file;
}

File open_own(const char* path, DWORD disposition) {
  Arena arena;
  HANDLE handle = CreateFileW(os::system_path(arena, path), GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, disposition, 0, nullptr);
  errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
  return file_at(handle);
}

}  // namespace

File standard_error() { return borrow(STD_ERROR_HANDLE); }

File open_log(const char* path, Access /*access*/) {
  File file = open_own(path, OPEN_ALWAYS);
  for (const DWORD which : {STD_ERROR_HANDLE, STD_OUTPUT_HANDLE}) {
    if (const File standard = borrow(which); file.inode != 0 && standard.is_same_as(file)) {
      close_log(file);
      return standard;
    }
  }
  return file;
}

// A program cannot close all its handles as it can all its descriptors, but it can close stderr.
bool is_still_open(const File& file) {
  if (file.kind != File::Kind::borrowed) return file.handle != -1;
  HANDLE handle = handle_of(file);
  return (handle == GetStdHandle(STD_ERROR_HANDLE) || handle == GetStdHandle(STD_OUTPUT_HANDLE)) &&
         file_at(handle).is_same_as(file);
}

bool reopen_log(File& file, const char* path, Access /*access*/) {
  File again = open_own(path, OPEN_EXISTING);
  if (again.is_same_as(file)) {
    file = again;
    return true;
  }
  if (again.kind != File::Kind::none) close_log(again);
  return false;
}

void close_log(File& file) {
  CloseHandle(handle_of(file));
  file.handle = -1;
}

// No signal is held up while a write waits, so it may.
bool has_room(const File& /*file*/) { return true; }

void append(const Uninterrupted& /*scope*/, const File& file, const char* text, std::size_t size) {
  OVERLAPPED end = at_offset(~std::uint64_t{0});
  DWORD count = 0;
  WriteFile(handle_of(file), text, static_cast<DWORD>(size), &count,
            file.kind == File::Kind::regular ? &end : nullptr);
}

bool write_at(const Uninterrupted& /*scope*/, const File& file, std::uint64_t offset,
              const char* text, std::size_t size) {
  OVERLAPPED place = at_offset(offset);
  DWORD count = 0;
  return WriteFile(handle_of(file), text, static_cast<DWORD>(size), &count, &place) != 0 &&
         count == size;
}

bool read_at(const File& file, std::uint64_t offset, char* text, std::size_t size) {
  OVERLAPPED place = at_offset(offset);
  DWORD count = 0;
  return ReadFile(handle_of(file), text, static_cast<DWORD>(size), &count, &place) != 0 &&
         count == size;
}

std::uint64_t size_of(const File& file) {
  LARGE_INTEGER size{};
  size.QuadPart = -1;
  GetFileSizeEx(handle_of(file), &size);
  return static_cast<std::uint64_t>(size.QuadPart);
}

void cut_at(const File& file, std::uint64_t size) {
  LARGE_INTEGER end{};
  end.QuadPart = static_cast<LONGLONG>(size);
  if (SetFilePointerEx(handle_of(file), end, nullptr, FILE_BEGIN) != 0)
    SetEndOfFile(handle_of(file));
}

bool try_lock(const File& file) {
  return lock_bytes(file, writing, 1) || GetLastError() != ERROR_LOCK_VIOLATION;
}

void unlock(const File& file) { unlock_bytes(file, writing, 1); }

bool is_claimed(const File& file) {
  if (!lock_bytes(file, claims, most_processes)) return GetLastError() == ERROR_LOCK_VIOLATION;
  unlock_bytes(file, claims, most_processes);
  return false;
}

bool claim(const File& file) { return lock_bytes(file, claims + GetCurrentProcessId(), 1); }

}  // namespace gpushim::detail::trace
#endif
