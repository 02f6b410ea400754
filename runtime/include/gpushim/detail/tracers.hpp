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

template <auto* Slot, typename Pointer = std::remove_pointer_t<decltype(Slot)>>
class Tracer;

template <auto* Slot, typename Result, typename... Parameters>
class Tracer<Slot, Result (*)(Parameters...)> {
 public:
  // `names` and `shown` are in the order of Function's names and values.
  static void hook(const Binding& binding, const char* names, Verdict verdict, const Shown* shown) {
    static Value values[1 + sizeof...(Parameters)];  // NOLINT(modernize-avoid-c-arrays)
    hooked = {&binding, nullptr, {names, values, sizeof...(Parameters), verdict, 0}};
    values[0] = in<Result>(shown[0].hint, shown[0].names);
    [[maybe_unused]] std::uint8_t index = 0;
    ((++index, values[index] = describe<Parameters>(shown[index]),
      hooked.function.status_parameter =
          shown[index].is_status ? index : hooked.function.status_parameter),
     ...);
    hook_slot(hooked, static_cast<void*>(Slot), reinterpret_cast<void*>(&trace));
  }

 private:
  template <typename Parameter>
  static Value describe(Shown shown) {
    return shown.is_input ? in<Parameter>() : in_or_out<Parameter>(shown.hint, shown.names);
  }

  GPUSHIM_DETAIL_TRACE_WITHOUT_CFI static Result trace(Parameters... arguments) {
    const auto below = reinterpret_cast<Result (*)(Parameters...)>(below_tracer(*hooked.chain));
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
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

  static inline Hooked hooked{};
};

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
// each parameter.
#define GPUSHIM_DETAIL_TRACE(binding, function, parameters, verdict, ...)                       \
  {                                                                                             \
    static constexpr ::gpushim::detail::trace::Shown gpushim_shown[] = {__VA_ARGS__};           \
    ::gpushim::detail::trace::Tracer<&gpushim_##binding##_slot_##function>::hook(               \
        gpushim_binding, #function "\0" parameters, ::gpushim::detail::trace::Verdict::verdict, \
        gpushim_shown);                                                                         \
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
