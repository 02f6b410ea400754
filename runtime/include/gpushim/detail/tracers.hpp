// Makes a binding's tracers: for each slot, a function that logs the call and passes it on.
#ifndef GPUSHIM_DETAIL_TRACERS_HPP
#define GPUSHIM_DETAIL_TRACERS_HPP

#ifdef GPUSHIM_DETAIL_UNOPTIMISED
#pragma optimize("", off)
#endif

#include "assembly.hpp"
#include "traced_call.hpp"

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail::trace {

// What the generator knows about a parameter or a result, beyond its type.
struct Shown {
  Hint hint = plain;
  std::uint16_t names = 0;  // As in Value.
  bool is_input = false;    // A pointer through which the function only reads.
  bool is_status = false;   // An out-parameter that gets the call's status code.

  [[nodiscard]] constexpr Shown gpushim_status() const { return {hint, names, false, true}; }
  [[nodiscard]] constexpr Shown gpushim_first_field() const { return {first_field, names}; }
};

// What one tracer needs at each call.
struct Hooked {
  const Binding* binding;
  const OverrideChain* chain;
  Function function;
};

// Puts the tracer in front of the slot, unless the filter leaves the function out.
void hook_slot(Hooked& hooked, void* slot, void* tracer) noexcept;

// What the compiler knows about a parameter or a result.
struct Typed {
  Value as_input;
  Value as_either;  // For a pointer through which the function may write, what it writes.
};

template <typename Type>
inline constexpr Typed typed{in<Type>(), in_or_out<Type>()};

// One function of a binding. Each list has the result and then the parameters.
struct Traced {
  const char* names;  // As in Function.
  Verdict verdict;
  const Shown* shown;
  std::size_t shown_count;  // The rest are plain.
};

// Fills in `hooked` and its `count` values, and then calls hook_slot.
void hook_traced(const Binding& binding, const Traced& traced, const Typed* types, Value* values,
                 std::size_t count, Hooked& hooked, void* slot, void* tracer) noexcept;

// A binding has up to a thousand of these, so each holds as little code as it can.
template <auto* Slot, typename Pointer = std::remove_pointer_t<decltype(Slot)>>
class Tracer;

// NOLINTBEGIN(modernize-avoid-c-arrays)
template <auto* Slot, typename Result, typename... Parameters>
class Tracer<Slot, Result (*)(Parameters...)> {
 public:
  static constexpr std::size_t count = 1 + sizeof...(Parameters);
  static constexpr Typed types[count] = {typed<Result>, typed<Parameters>...};
  static inline Value values[count];
  static inline Hooked hooked;

  GPUSHIM_DETAIL_TRACE_WITHOUT_CFI static Result trace(Parameters... arguments) {
    const auto below = reinterpret_cast<Result (*)(Parameters...)>(below_tracer(*hooked.chain));
    const void* const addresses[] = {static_cast<const void*>(&arguments)..., nullptr};
    Call call(*hooked.binding, hooked.function, addresses);
    if constexpr (std::is_void_v<Result>) {
      below(arguments...);
      call.finish(nullptr);
    } else {
      const Result result = below(arguments...);
      call.finish(static_cast<const void*>(&result));
      return result;
    }
  }
};
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace gpushim::detail::trace

// The words in which a binding states each Shown. Their prefix keeps them from a library's macros.
namespace gpushim_detail {
[[maybe_unused]] constexpr gpushim::detail::trace::Shown gpushim_bits{gpushim::detail::trace::bits};
[[maybe_unused]] constexpr gpushim::detail::trace::Shown gpushim_text{gpushim::detail::trace::text};
[[maybe_unused]] constexpr gpushim::detail::trace::Shown gpushim_input{
    gpushim::detail::trace::plain, 0, true};
[[maybe_unused]] constexpr gpushim::detail::trace::Shown gpushim_plain{};
}  // namespace gpushim_detail

GPUSHIM_DETAIL_END_HIDDEN

// NOLINTBEGIN(bugprone-macro-parentheses): names that are pasted.

// Declares the Shown for an enumeration, given the index at which names_at has its table.
#define GPUSHIM_DETAIL_SHOW_BY_NAME(enumeration, index)                                       \
  [[maybe_unused]] static constexpr ::gpushim::detail::trace::Shown gpushim_as_##enumeration{ \
      ::gpushim::detail::trace::plain, (index) + 1}

// A statement of the binding's hook_all. The last arguments are a Shown for the result, and one for
// each parameter up to the last that is not plain.
#define GPUSHIM_DETAIL_TRACE(binding, function, parameters, verdict, ...)                         \
  {                                                                                               \
    using GpushimTracer = ::gpushim::detail::trace::Tracer<&gpushim_##binding##_slot_##function>; \
    static constexpr ::gpushim::detail::trace::Shown gpushim_shown[] = {__VA_ARGS__};             \
    static constexpr ::gpushim::detail::trace::Traced gpushim_traced{                             \
        #function "\0" parameters, ::gpushim::detail::trace::Verdict::verdict, gpushim_shown,     \
        sizeof gpushim_shown / sizeof *gpushim_shown};                                            \
    hook_traced(gpushim_binding, gpushim_traced, GpushimTracer::types, GpushimTracer::values,     \
                GpushimTracer::count, GpushimTracer::hooked,                                      \
                static_cast<void*>(&gpushim_##binding##_slot_##function),                         \
                reinterpret_cast<void*>(&GpushimTracer::trace));                                  \
  }

// Only assembly can pass on variable arguments. So a variadic function's tracer stands outside
// hook_all, and logs the call before it starts.
#ifdef GPUSHIM_DETAIL_JUMP
#define GPUSHIM_DETAIL_VARIADIC_TRACER(binding, function)                             \
  extern "C" {                                                                        \
  static ::gpushim::detail::trace::Hooked gpushim_##binding##_hooked_##function;      \
  GPUSHIM_DETAIL_HIDDEN void gpushim_##binding##_trace_##function();                  \
  GPUSHIM_DETAIL_FOR_SHIM void* gpushim_##binding##_log_##function() {                \
    ::gpushim::detail::trace::log_variadic(#function);                                \
    void* gpushim_below = below_tracer(*gpushim_##binding##_hooked_##function.chain); \
    return gpushim_below != nullptr                                                   \
               ? gpushim_below                                                        \
               : reinterpret_cast<void*>(gpushim_##binding##_find_##function());      \
  }                                                                                   \
  }                                                                                   \
  __asm__(GPUSHIM_DETAIL_FUNCTION(                                                    \
      "gpushim_" #binding "_trace_" #function,                                        \
      GPUSHIM_DETAIL_CALL_AND_JUMP("gpushim_" #binding "_log_" #function)));

#define GPUSHIM_DETAIL_TRACE_VARIADIC(binding, function)                                 \
  gpushim_##binding##_hooked_##function = {                                              \
      &gpushim_binding, nullptr, {#function, nullptr, 0, {}, 0}};                        \
  hook_slot(gpushim_##binding##_hooked_##function, &gpushim_##binding##_slot_##function, \
            reinterpret_cast<void*>(&gpushim_##binding##_trace_##function));
#else
#define GPUSHIM_DETAIL_VARIADIC_TRACER(binding, function)
#define GPUSHIM_DETAIL_TRACE_VARIADIC(binding, function)
#endif
// NOLINTEND(bugprone-macro-parentheses)

#endif
