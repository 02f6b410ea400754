// State that threads share. The runtime takes no lock: a record is complete before it is published,
// and is never changed or freed afterwards. So a fork or a library's constructor cannot deadlock
// it.
#pragma once

#include <cstdlib>
#include <new>
#ifdef _MSC_VER
#include <intrin.h>
#endif

#include <gpushim/detail/slot.hpp>

namespace gpushim::detail {

// Null when memory has run out.
template <typename Record>
Record* allocate(const Record& value) {
  void* memory = std::calloc(1, sizeof(Record));
  return memory != nullptr ? new (memory) Record(value) : nullptr;
}

#if defined(__GNUC__) || defined(__clang__)

template <typename Value>
void write(Value*& shared, Value* value) {
  __atomic_store_n(&shared, value, __ATOMIC_RELEASE);
}

// On failure, `expected` becomes what is there.
template <typename Value>
bool try_replace(const Value*& shared, const Value*& expected, const Value* value) {
  return __atomic_compare_exchange_n(&shared, &expected, value, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE);
}

#else

inline void* untyped(const void* pointer) { return const_cast<void*>(pointer); }

template <typename Value>
void write(Value*& shared, Value* value) {
  _InterlockedExchangePointer(static_cast<void**>(untyped(&shared)), untyped(value));
}

template <typename Value>
bool try_replace(const Value*& shared, const Value*& expected, const Value* value) {
  const Value* wanted = expected;
  expected = static_cast<const Value*>(_InterlockedCompareExchangePointer(
      static_cast<void**>(untyped(&shared)), untyped(value), untyped(wanted)));
  return expected == wanted;
}

#endif

template <typename Record>
Record* read(Record* const& shared) {
  return GPUSHIM_DETAIL_READ(shared);
}

// Puts the record at the head if that is still record->earlier. Otherwise updates record->earlier.
template <typename Record>
bool try_push(const Record*& head, Record* record) {
  return try_replace<Record>(head, record->earlier, record);
}

template <typename Record>
void push(const Record*& head, Record* record) {
  while (!try_push(head, record)) {
  }
}

}  // namespace gpushim::detail
