// Reading a slot: the pointer through which every call to one symbol goes.
// Not std::atomic, whose header costs more to compile than a whole binding.
#ifndef GPUSHIM_DETAIL_SLOT_HPP
#define GPUSHIM_DETAIL_SLOT_HPP

#if defined(__GNUC__) || defined(__clang__)
#define GPUSHIM_DETAIL_READ(slot) __atomic_load_n(&(slot), __ATOMIC_ACQUIRE)
#else
namespace gpushim::detail {
// On x64, MSVC gives a volatile read acquire semantics.
template <typename Pointer>
Pointer read_volatile(const volatile Pointer& slot) {
  return slot;
}
}  // namespace gpushim::detail
#define GPUSHIM_DETAIL_READ(slot) ::gpushim::detail::read_volatile(slot)
#endif

// What a C++ wrapper calls. A shared shim keeps its slots to itself, so there it is the C function.
#ifdef GPUSHIM_SHARED
#define GPUSHIM_DETAIL_CALLEE(binding, function) ::function
#else
#define GPUSHIM_DETAIL_CALLEE(binding, function) \
  GPUSHIM_DETAIL_READ(::gpushim_detail::gpushim_##binding##_slot_##function)
#endif

#endif
