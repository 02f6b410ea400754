// The process and its environment, on Windows.
#ifdef _WIN32
#include <cstdio>

#include "../../support/atomic.hpp"
#include "unicode.hpp"

namespace gpushim::detail::os {
namespace {

// Each value that a variable has had, in UTF-8. They are kept because callers keep the pointer.
struct KeptValue {
  const KeptValue* earlier = nullptr;
  Arena memory;
  const char* text = "";
};

const KeptValue* kept_values = nullptr;

const char* keep_value(const char* text) {
  const auto is_equal = [&](const KeptValue& value) { return equal(value.text, text); };
  if (const KeptValue* known = find_newest(load_acquire(kept_values), is_equal)) return known->text;
  auto* value = create<KeptValue>();
  if (value == nullptr) return nullptr;
  value->text = value->memory.copy(text);
  push(kept_values, value);
  return *value->text != '\0' ? value->text : nullptr;
}

}  // namespace

Id this_thread() { return GetCurrentThreadId(); }
Id this_process() { return GetCurrentProcessId(); }

const char* variable(const char* name) {
  Arena arena;
  const wchar_t* key = wide(arena, name);
  const DWORD size = GetEnvironmentVariableW(key, nullptr, 0);
  auto* value = arena.allocate<wchar_t>(size + 1);
  if (value == nullptr || GetEnvironmentVariableW(key, value, size) >= size) return nullptr;
  const char* text = narrow(arena, value);
  return *text != '\0' ? keep_value(text) : nullptr;
}

void print_error(const char* text) {
  std::fputs(text, stderr);
  std::fflush(stderr);
}

// Windows does not cancel threads.
NoCancellation::NoCancellation() = default;
NoCancellation::~NoCancellation() = default;

unsigned long last_error() { return GetLastError(); }
void set_last_error(unsigned long code) { SetLastError(code); }

}  // namespace gpushim::detail::os
#endif
