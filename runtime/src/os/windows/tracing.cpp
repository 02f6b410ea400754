// The tracer's clock, threads and careful reads, on Windows.
#if defined(GPUSHIM_TRACING) && defined(_WIN32)
#include "../tracing.hpp"
#include "unicode.hpp"

namespace gpushim::detail::trace {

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

void yield_processor() { SwitchToThread(); }
void sleep_a_millisecond() { Sleep(1); }

std::size_t read_with_care(void* to, const void* from, std::size_t size) {
  const std::size_t rest = smallest_page - (reinterpret_cast<std::uintptr_t>(from) % smallest_page);
  if (ReadProcessMemory(GetCurrentProcess(), from, to, size, nullptr) != 0) return size;
  return rest < size && ReadProcessMemory(GetCurrentProcess(), from, to, rest, nullptr) != 0 ? rest
                                                                                             : 0;
}

bool create_key(ThreadKey& key) {
  key = TlsAlloc();
  return key != TLS_OUT_OF_INDEXES;
}

void delete_key(ThreadKey key) { TlsFree(static_cast<DWORD>(key)); }

const void* value_of(ThreadKey key) { return TlsGetValue(static_cast<DWORD>(key)); }

void set_value(ThreadKey key, const void* value) {
  TlsSetValue(static_cast<DWORD>(key), const_cast<void*>(value));
}

}  // namespace gpushim::detail::trace
#endif
