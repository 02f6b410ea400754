// What a binding tells the tracer about its functions and their calls.
#ifndef GPUSHIM_DETAIL_TRACED_CALL_HPP
#define GPUSHIM_DETAIL_TRACED_CALL_HPP

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "enum_names.hpp"
#include "overrides.hpp"

// The templates here meet va_list and aligned typedefs, whose attributes do not matter to them.
#if defined(__GNUC__) && defined(GPUSHIM_TRACING)
#pragma GCC diagnostic ignored "-Wattributes"
#pragma GCC diagnostic ignored "-Wignored-attributes"
#endif

// For a function that calls code which clang's control-flow integrity may not have seen: a stub,
// the vendor's library, or a binding that was compiled without it.
#ifdef __clang__
#define GPUSHIM_DETAIL_TRACE_WITHOUT_CFI __attribute__((no_sanitize("cfi-icall")))
#else
#define GPUSHIM_DETAIL_TRACE_WITHOUT_CFI
#endif

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail::trace {

// How a parameter or a result is shown.
struct Value {
  enum Form : std::uint8_t {
    nothing,
    other,
    signed_number,
    unsigned_number,
    hexadecimal,
    real,
    address,
    string
  };

  Form form;
  bool is_out;  // It is a pointer, and the form is that of what the function writes there.
  std::uint8_t size;
  std::uint16_t names;  // One more than the index of its enumeration's names, or 0.
};

// What the generator can tell from names and from the spec. A struct that starts with a status code
// is shown as that first field.
enum Hint : std::uint8_t { plain, bits, text, first_field };

template <typename Type>
constexpr Value in(Hint hint = plain, std::uint16_t names = 0) {
  if constexpr (std::is_void_v<Type>) {
    return {Value::nothing, false, 0, 0};
  } else if constexpr (std::is_enum_v<Type>) {
    return in<std::underlying_type_t<Type>>(hint, names);
  } else if constexpr (std::is_pointer_v<Type>) {
    return {hint == text ? Value::string : Value::address, false, sizeof(void*), 0};
  } else if constexpr (!std::is_arithmetic_v<Type> || sizeof(Type) > sizeof(double)) {
    return {Value::other, false, 0, 0};
  } else {
    const Value::Form whole =
        std::is_signed_v<Type> ? Value::signed_number : Value::unsigned_number;
    return {std::is_floating_point_v<Type> ? Value::real
            : hint == bits                 ? Value::hexadecimal
                                           : whole,
            false, sizeof(Type), names};
  }
}

// For a parameter that is a pointer to what is not const, which only the compiler may know.
template <typename Type>
constexpr Value in_or_out(Hint hint = plain, std::uint16_t names = 0) {
  using Target = std::remove_pointer_t<Type>;
  if constexpr (std::is_pointer_v<Type> && std::is_scalar_v<Target> && !std::is_const_v<Target>) {
    Value value = in<Target>(hint, names);
    value.is_out = true;
    // Bytes are a buffer.
    return sizeof(Target) > 1 && value.form != Value::other ? value : in<Type>();
  } else {
    return in<Type>(hint, names);
  }
}

// Which results are failures.
enum class Verdict : std::uint8_t { none, unless_success, if_null, if_negative, if_not_zero };

struct Function {
  const char* names;    // Its own, then its parameters', each ended by NUL.
  const Value* values;  // Its result's, then its parameters'.
  std::uint8_t count;   // Of the parameters.
  Verdict verdict;
  // One more than the index of an out-parameter with the status, or 0.
  std::uint8_t status_parameter;
};

struct Binding {
  const EnumNames* (*names_at)(unsigned index);
  long long success;
  void (*hook_all)(const Binding& binding);
  gpushim_library* (*library)();
  mutable const Binding* earlier;
  // Globs for the endings that a function's plain name also covers in the filter.
  StringList variant_suffixes{};
};

// Before main. If tracing is on, it has the binding hook its functions.
void enrol(const Binding& binding) noexcept;

// Reads the variables again, for a program that sets them itself.
void start() noexcept;

// Whether GPUSHIM_TRACE_FILTER lets the function be logged.
bool is_picked(const char* function, StringList variant_suffixes) noexcept;

// A variadic function's arguments cannot be seen, nor its result.
void log_variadic(const char* symbol) noexcept;

inline constexpr std::size_t longest_line = 2048;

// Runs before the program's own constructors, where the platform has an order for them.
#if defined(__GNUC__) && !defined(__APPLE__)
#define GPUSHIM_DETAIL_EARLY __attribute__((init_priority(101)))
#else
#define GPUSHIM_DETAIL_EARLY
#endif
#if defined(_MSC_VER) && defined(GPUSHIM_TRACING)
// MSVC orders whole source files, and warns when one asks for it.
#pragma warning(suppress : 4073)
#pragma init_seg(lib)
#endif

struct Enrolment {
  explicit Enrolment(const Binding& binding) noexcept { enrol(binding); }
};

// One call, on the stack from before it starts until it has returned.
class Call {
 public:
  // `arguments` has the address of each.
  Call(const Binding& binding, const Function& function, const void* const* arguments) noexcept;
  void finish(const void* result) noexcept;

  // For a crash: logs this thread's innermost call, if it is in one.
  static void log_running(const char* cause) noexcept;

 private:
  static constexpr std::size_t most_outs = 16;
  struct Out {
    std::uint16_t start;
    std::uint16_t end;
    std::uint8_t parameter;
  };

  [[nodiscard]] bool has_failed(const void* result) const;

  const Call* self_;  // Until it is finished. An exception may leave a call that never is.
  const Call* outer_;
  const Binding* binding_;
  const Function* function_;
  const void* const* arguments_;
  std::uint64_t start_;
  std::size_t size_;
  std::size_t out_count_ = 0;
  Out outs_[most_outs];      // NOLINT(modernize-avoid-c-arrays)
  char text_[longest_line];  // NOLINT(modernize-avoid-c-arrays): "name(a=1, b=0x10)".
};

}  // namespace gpushim::detail::trace

GPUSHIM_DETAIL_END_HIDDEN

#endif
