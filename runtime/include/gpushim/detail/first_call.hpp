// Defines a binding's slots, each with the stub that it holds until its first call.
//
// The stub works like an entry of the PLT. It names its slot and its symbol, and jumps to a
// trampoline. That saves the argument registers, binds the symbol, and jumps to the library's
// function. If the call cannot be made, it jumps to a refusal instead: a generated function that
// returns the failure value. Functions that fail in the same way share a refusal.
#ifndef GPUSHIM_DETAIL_FIRST_CALL_HPP
#define GPUSHIM_DETAIL_FIRST_CALL_HPP

#include "assembly.hpp"
#include "library.hpp"

// The templates here meet va_list and aligned typedefs, whose attributes do not matter to them.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wattributes"
#pragma GCC diagnostic ignored "-Wignored-attributes"
#endif

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail {

// A symbol as a binding stores it. It holds no pointer, so it needs no relocation.
template <unsigned Size>
struct StoredSymbol {
  SymbolFacts facts;
  char function[Size];  // NOLINT(modernize-avoid-c-arrays)
};

// The same as bind_symbol, given the start of a StoredSymbol.
void* bind_stored(gpushim_library& library, void* slot, const SymbolFacts* stored);

// The words in which a binding states its SymbolFacts.
namespace facts {
constexpr SymbolFacts undated() { return {}; }
constexpr SymbolFacts extension() { return {Availability::extension}; }
constexpr SymbolFacts first_in(unsigned short major, unsigned short minor) {
  return {Availability::first_in, false, major, minor};
}
constexpr SymbolFacts known_in(unsigned short major, unsigned short minor) {
  return {Availability::known_in, false, major, minor};
}
}  // namespace facts

template <typename Refusal, typename... Arguments>
auto call_refusal(Refusal refusal, Arguments... arguments) {
  return refusal(arguments...);
}

// A refusal that needs none of the arguments takes none.
template <typename Result, typename First, typename... Rest>
Result call_refusal(Result (*refusal)(), First /*first*/, Rest... /*rest*/) {
  return refusal();
}

// std::remove_pointer, so that a binding's slots compile with no C++ library.
template <typename Pointer>
struct FunctionOf;

template <typename Function>
struct FunctionOf<Function*> {
  using Type = Function;
};

// The stub for a platform with no assembly.
template <typename Pointer>
struct PortableStub;

template <typename Result, typename... Parameters>
struct PortableStub<Result (*)(Parameters...)> {
  template <gpushim_library* Library, auto* Slot, auto* Stored, auto* Refusal>
  GPUSHIM_DETAIL_CALLS_OUT static Result call(Parameters... arguments) {
    if (void* address = bind_stored(*Library, static_cast<void*>(Slot), &Stored->facts))
      return reinterpret_cast<Result (*)(Parameters...)>(address)(arguments...);
    return call_refusal(Refusal, arguments...);
  }
};

}  // namespace gpushim::detail

GPUSHIM_DETAIL_END_HIDDEN

// These macros paste their arguments before passing them on, since a library may have a macro with
// the name of its binding or of a function.
// NOLINTBEGIN(bugprone-macro-parentheses)

// Follows the definition of gpushim_BINDING_refuse_REFUSAL.
#define GPUSHIM_DETAIL_REFUSAL(binding, refusal)                                                   \
  GPUSHIM_DETAIL_DEFINE_RESOLVER(gpushim_##binding##_state, gpushim_##binding##_resolve_##refusal, \
                                 gpushim_##binding##_refuse_##refusal)                             \
  GPUSHIM_DETAIL_DEFINE_TRAMPOLINE("gpushim_" #binding "_trampoline_" #refusal,                    \
                                   "gpushim_" #binding "_resolve_" #refusal)

#define GPUSHIM_DETAIL_SLOT(binding, function, symbol_facts, refusal)                          \
  GPUSHIM_DETAIL_DEFINE_SYMBOL(gpushim_##binding##_symbol_##function, #function, symbol_facts) \
  GPUSHIM_DETAIL_DEFINE_SLOT(                                                                  \
      gpushim_##binding##_slot_##function, gpushim_##binding##_first_##function,               \
      gpushim_##binding##_symbol_##function, gpushim_##binding##_state,                        \
      gpushim_##binding##_trampoline_##refusal, gpushim_##binding##_refuse_##refusal)

// C++ cannot pass on variable arguments. So such a function's slot starts empty, and the shim or
// the wrapper then asks its finder for the function to call.
#define GPUSHIM_DETAIL_VARIADIC_SLOT(binding, function, symbol_facts, refusal)                 \
  GPUSHIM_DETAIL_DEFINE_SYMBOL(gpushim_##binding##_symbol_##function, #function, symbol_facts) \
  GPUSHIM_DETAIL_DEFINE_FINDER(                                                                \
      gpushim_##binding##_slot_##function, gpushim_##binding##_find_##function,                \
      gpushim_##binding##_symbol_##function, gpushim_##binding##_resolve_##refusal)

#define GPUSHIM_DETAIL_DEFINE_SYMBOL(symbol, function, symbol_facts)                        \
  extern "C" GPUSHIM_DETAIL_FOR_SHIM const ::gpushim::detail::StoredSymbol<sizeof function> \
      symbol = {::gpushim::detail::facts::symbol_facts, function};

// A resolver gives the function to jump to: the library's, or the refusal.
#define GPUSHIM_DETAIL_DEFINE_RESOLVER(library, resolver, refusal)                                 \
  extern "C" GPUSHIM_DETAIL_FOR_SHIM void* resolver(                                               \
      void* gpushim_slot, const ::gpushim::detail::SymbolFacts* gpushim_symbol) {                  \
    void* gpushim_address = ::gpushim::detail::bind_stored(library, gpushim_slot, gpushim_symbol); \
    return gpushim_address != nullptr ? gpushim_address : reinterpret_cast<void*>(&refusal);       \
  }

#define GPUSHIM_DETAIL_DEFINE_FINDER(slot, finder, symbol, resolver)         \
  extern "C" {                                                               \
  GPUSHIM_DETAIL_FOR_SHIM decltype(slot) slot = nullptr;                     \
  GPUSHIM_DETAIL_FOR_SHIM decltype(slot) finder() {                          \
    return reinterpret_cast<decltype(slot)>(resolver(&slot, &symbol.facts)); \
  }                                                                          \
  }

#if defined(GPUSHIM_DETAIL_JUMP) && !defined(GPUSHIM_DETAIL_PORTABLE_SHIM)

#define GPUSHIM_DETAIL_DEFINE_TRAMPOLINE(trampoline, resolver) \
  __asm__(GPUSHIM_DETAIL_FUNCTION(trampoline, GPUSHIM_DETAIL_CALL_AND_JUMP(resolver)));

#define GPUSHIM_DETAIL_DEFINE_SLOT(slot, stub, symbol, library, trampoline, refusal) \
  __asm__(GPUSHIM_DETAIL_STUB(#stub, #slot, #symbol, #trampoline));                  \
  extern "C" {                                                                       \
  GPUSHIM_DETAIL_HIDDEN ::gpushim::detail::FunctionOf<decltype(slot)>::Type stub;    \
  GPUSHIM_DETAIL_FOR_SHIM decltype(slot) slot = stub;                                \
  }

#else

#define GPUSHIM_DETAIL_DEFINE_TRAMPOLINE(trampoline, resolver)

#define GPUSHIM_DETAIL_DEFINE_SLOT(slot, stub, symbol, library, trampoline, refusal)             \
  extern "C" {                                                                                   \
  GPUSHIM_DETAIL_FOR_SHIM decltype(slot) slot =                                                  \
      ::gpushim::detail::PortableStub<decltype(slot)>::call<&library, &slot, &symbol, &refusal>; \
  }

#endif
// NOLINTEND(bugprone-macro-parentheses)

#endif
