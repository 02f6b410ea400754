// Both ends of the forwarding test. The caller and the fake library each print every call as they
// see it, byte for byte, and the two records must be equal.
#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <type_traits>

namespace traffic {

inline void fill(void* value, std::size_t size) {
  static unsigned state = 1;
  for (std::size_t index = 0; index < size; ++index) {
    state = (state * 1664525U) + 1013904223U;
    static_cast<unsigned char*>(value)[index] = static_cast<unsigned char>(state >> 24U);
  }
}

template <typename Value>
Value distinct() {
  static bool flag = false;
  if constexpr (std::is_same_v<Value, bool>) {
    return flag = !flag;
  } else {
    Value value;
    fill(static_cast<void*>(&value), sizeof(Value));
    return value;
  }
}

inline void print(std::FILE* stream, const void* value, std::size_t size) {
  std::array<char, 2048> text{' '};
  for (std::size_t index = 0; index < 2 * size; ++index) {
    const unsigned byte = static_cast<const unsigned char*>(value)[index / 2];
    text.at(index + 1) = "0123456789abcdef"[index % 2 == 0 ? byte / 16 : byte % 16];
  }
  std::fwrite(text.data(), 1, (2 * size) + 1, stream);
}

template <typename... Values>
void print_line(std::FILE* stream, const char* symbol, const Values&... values) {
  std::fputs(symbol, stream);
  (print(stream, static_cast<const void*>(&values), sizeof(Values)), ...);
  std::fputc('\n', stream);
  std::fflush(stream);
}

// The body of each function of the fake library.
template <typename Result, typename... Arguments>
Result receive(const char* symbol, const Arguments&... arguments) {
  if constexpr (std::is_void_v<Result>) {
    print_line(stderr, symbol, arguments...);
  } else {
    const auto result = distinct<Result>();
    print_line(stderr, symbol, arguments..., result);
    return result;
  }
}

template <typename Result, typename... Parameters>
void send(const char* symbol, Result (*function)(Parameters...), Parameters... arguments) {
  if constexpr (std::is_void_v<Result>) {
    function(arguments...);
    print_line(stdout, symbol, arguments...);
  } else {
    print_line(stdout, symbol, arguments..., function(arguments...));
  }
}

// The first call goes through the thunk, and the second through the filled slot.
template <typename Result, typename... Parameters>
void call_twice(const char* symbol, Result (*function)(Parameters...)) {
  send(symbol, function, distinct<Parameters>()...);
  send(symbol, function, distinct<Parameters>()...);
}

// What every pointer argument points to in the second call of call_without_library().
inline std::array<long long, 4> target;

template <typename Value>
Value pointing_to_target() {
  if constexpr (std::is_pointer_v<Value> && !std::is_function_v<std::remove_pointer_t<Value>>) {
    return static_cast<Value>(static_cast<void*>(target.data()));
  } else {
    return Value();
  }
}

template <typename Result>
void print_failure(const Result& result) {
  if constexpr (std::is_same_v<Result, const char*>) {
    std::puts(result == nullptr ? "null" : *result != '\0' ? "text" : "empty");
  } else if constexpr (std::is_pointer_v<Result>) {
    std::printf("%s %d\n", result == nullptr ? "null" : "pointer", static_cast<int>(target[0]));
  } else if constexpr (std::is_class_v<Result>) {
    const std::array<char, sizeof(Result)> zeros{};
    int first = 0;
    std::memcpy(&first, &result, std::min(sizeof first, sizeof(Result)));
    if (std::memcmp(&result, zeros.data(), zeros.size()) == 0) {
      std::puts("zeros");
    } else {
      std::printf("starts with %d\n", first);
    }
  } else {
    std::printf("%lld\n", static_cast<long long>(result));
  }
}

// Calls the function with null pointers, which must not crash. Then calls it with valid pointers,
// and prints the result.
template <typename Result, typename... Parameters>
void call_without_library(const char* symbol, Result (*function)(Parameters...)) {
  static_cast<void>(function(Parameters()...));
  target = {};
  std::printf("%s ", symbol);
  if constexpr (std::is_void_v<Result>) {
    function(pointing_to_target<Parameters>()...);
    std::puts("void");
  } else {
    print_failure(function(pointing_to_target<Parameters>()...));
  }
}

}  // namespace traffic
