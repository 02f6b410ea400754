// Guards a function that only some of a library's platforms have.
//
// Such a library is a dispatcher. Each of its objects starts with a pointer to its platform's table
// of functions, and it jumps through that table even where an older platform's has no entry. If the
// machine has such a platform, the slot gets a function that checks the object first. Otherwise it
// gets the library's own function, as any other slot does.
#ifndef GPUSHIM_DETAIL_PLATFORM_GUARD_HPP
#define GPUSHIM_DETAIL_PLATFORM_GUARD_HPP

#include "first_call.hpp"
#include "slot.hpp"

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail {

// For the spec's code that lists the platforms. It calls the loaded library directly, so that no
// tracer, override or failure handler hears of it. Null if the library lacks the function.
void* address_in(gpushim_library& library, const char* function) noexcept;

// `version` starts with the platform's version, as in "1.2 Vendor".
void note_platform(gpushim_library& library, const void* platform, const char* version) noexcept;

struct Guard {
  void (*list_platforms)(gpushim_library& library);
  void* checked_call;
  void** real;  // Where checked_call finds the library's function.
};

// The same as bind_stored, but it may give the checked call.
void* bind_guarded(gpushim_library& library, void* slot, const SymbolFacts* stored,
                   const Guard& guard);

// If the object's platform is too old for the function, this reports the failure and returns true.
bool platform_lacks(gpushim_library& library, const void* object, const char* function,
                    SymbolFacts facts);

// clang 14 does not match the specialisation if these pointers are declared as `auto*`.
template <gpushim_library* Library, auto Stored, auto Refusal, typename Pointer>
class GuardedStub;

template <gpushim_library* Library, auto Stored, auto Refusal, typename Result, typename Object,
          typename... Rest>
class GuardedStub<Library, Stored, Refusal, Result (*)(Object, Rest...)> {
 public:
  template <auto* Slot, auto* ListPlatforms>
  GPUSHIM_DETAIL_CALLS_OUT static Result first_call(Object object, Rest... rest) {
    const Guard guard{ListPlatforms, reinterpret_cast<void*>(&checked_call), &real};
    void* function = bind_guarded(*Library, static_cast<void*>(Slot), &Stored->facts, guard);
    if (function == nullptr) return call_refusal(Refusal, object, rest...);
    return reinterpret_cast<Pointer>(function)(object, rest...);
  }

 private:
  using Pointer = Result (*)(Object, Rest...);

  GPUSHIM_DETAIL_CALLS_OUT static Result checked_call(Object object, Rest... rest) {
    if (platform_lacks(*Library, object, Stored->function, Stored->facts))
      return call_refusal(Refusal, object, rest...);
    return reinterpret_cast<Pointer>(GPUSHIM_DETAIL_READ(real))(object, rest...);
  }

  static inline void* real = nullptr;
};

}  // namespace gpushim::detail

GPUSHIM_DETAIL_END_HIDDEN

// NOLINTBEGIN(bugprone-macro-parentheses): names that are pasted.
#define GPUSHIM_DETAIL_GUARDED_SLOT(binding, function, symbol_facts, refusal)                     \
  GPUSHIM_DETAIL_DEFINE_SYMBOL(gpushim_##binding##_symbol_##function, #function, symbol_facts)    \
  extern "C" {                                                                                    \
  GPUSHIM_DETAIL_FOR_SHIM decltype(gpushim_##binding##_slot_##function)                           \
      gpushim_##binding##_slot_##function = ::gpushim::detail::GuardedStub<                       \
          &gpushim_##binding##_state, &gpushim_##binding##_symbol_##function,                     \
          &gpushim_##binding##_refuse_##refusal, decltype(gpushim_##binding##_slot_##function)>:: \
          first_call<&gpushim_##binding##_slot_##function,                                        \
                     &gpushim_##binding##_platforms::list_platforms>;                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif
