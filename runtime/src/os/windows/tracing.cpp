#if defined(GPUSHIM_TRACING) && defined(_WIN32)
#include <array>
#include <cerrno>
#include <csignal>

#include "../tracing.hpp"
#include "unicode.hpp"

namespace gpushim::detail::trace {
namespace {

void (*report_crash)(const char* cause) = nullptr;
LPTOP_LEVEL_EXCEPTION_FILTER filter_before = nullptr;
void (*abort_before)(int) = SIG_DFL;

LONG WINAPI on_exception(EXCEPTION_POINTERS* details) {
  report_crash("an unhandled exception");
  return filter_before != nullptr ? filter_before(details) : EXCEPTION_CONTINUE_SEARCH;
}

void on_abort(int signal) {
  report_crash("SIGABRT");
  if (abort_before != SIG_DFL && abort_before != SIG_IGN) abort_before(signal);
}

// NOLINTNEXTLINE(performance-no-int-to-ptr)
HANDLE handle_of(File file) { return reinterpret_cast<HANDLE>(file); }

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  return place;
}

bool cut_at(HANDLE file, LARGE_INTEGER size) {
  return SetFilePointerEx(file, size, nullptr, FILE_BEGIN) != 0 && SetEndOfFile(file) != 0;
}

}  // namespace

std::uint64_t nanoseconds() {
  LARGE_INTEGER count{};
  LARGE_INTEGER rate{};
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  constexpr LONGLONG second = 1'000'000'000;
  return static_cast<std::uint64_t>((count.QuadPart / rate.QuadPart * second) +
                                    (count.QuadPart % rate.QuadPart * second / rate.QuadPart));
}

std::uint64_t thread_number() { return GetCurrentThreadId(); }

std::size_t read_with_care(void* to, const void* from, std::size_t size) {
  constexpr std::size_t page = 4096;
  const std::size_t rest = page - (reinterpret_cast<std::uintptr_t>(from) % page);
  if (ReadProcessMemory(GetCurrentProcess(), from, to, size, nullptr) != 0) return size;
  return rest < size && ReadProcessMemory(GetCurrentProcess(), from, to, rest, nullptr) != 0 ? rest
                                                                                             : 0;
}

bool read_variable(void* to, const void* from, std::size_t size) {
  return read_with_care(to, from, size) == size;
}

File standard_error() { return reinterpret_cast<File>(GetStdHandle(STD_ERROR_HANDLE)); }

File open_log(const char* path, bool& is_first) {
  Arena arena;
  HANDLE file = CreateFileW(os::system_path(arena, path), GENERIC_READ | GENERIC_WRITE,
                            FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_ALWAYS, 0, nullptr);
  errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
  if (file == INVALID_HANDLE_VALUE) return no_file;
  // The lock is on a byte that no log reaches.
  OVERLAPPED far_byte = at_offset(std::uint64_t{1} << 62U);
  is_first = LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                        &far_byte) != 0;
  if (is_first) cut_at(file, {});
  return reinterpret_cast<File>(file);
}

void append(File file, const char* text, std::size_t size) {
  OVERLAPPED end = at_offset(~std::uint64_t{0});
  DWORD count = 0;
  // Wine finds the end and writes there in two steps, between which another thread can write.
  static SRWLOCK writing = SRWLOCK_INIT;
  AcquireSRWLockExclusive(&writing);
  WriteFile(handle_of(file), text, static_cast<DWORD>(size), &count,
            file != standard_error() ? &end : nullptr);
  ReleaseSRWLockExclusive(&writing);
}

bool remove_ending(File file, const char* text) {
  std::array<char, 8> last{};
  const auto size = static_cast<DWORD>(std::strlen(text));
  LARGE_INTEGER start{};
  if (GetFileSizeEx(handle_of(file), &start) == 0 || start.QuadPart < size) return false;
  start.QuadPart -= size;
  OVERLAPPED place = at_offset(static_cast<std::uint64_t>(start.QuadPart));
  DWORD count = 0;
  return ReadFile(handle_of(file), last.data(), size, &count, &place) != 0 &&
         equal(last.data(), text) && cut_at(handle_of(file), start);
}

void watch_for_crashes(void (*report)(const char* cause)) {
  report_crash = report;
  filter_before = SetUnhandledExceptionFilter(on_exception);
  abort_before = std::signal(SIGABRT, on_abort);
}

void stop_watching() {
  if (const auto now = SetUnhandledExceptionFilter(filter_before); now != on_exception)
    SetUnhandledExceptionFilter(now);
  if (const auto now = std::signal(SIGABRT, abort_before); now != on_abort)
    std::signal(SIGABRT, now);
}

}  // namespace gpushim::detail::trace
#endif
