// State that threads share. The runtime takes no lock, so that a fork or a library's constructor
// cannot deadlock it. A record is complete before it is published, and is never freed afterwards.
#pragma once

#include <cstdlib>
#include <new>
#ifdef _MSC_VER
#include <intrin.h>
#endif

#include <gpushim/detail/slot.hpp>

namespace gpushim::detail {

// `new`, on the C library's heap. Null when memory has run out.
template <typename Record, typename... Members>
Record* create(const Members&... members) {
  void* memory = std::calloc(1, sizeof(Record));
  return memory != nullptr ? new (memory) Record{members...} : nullptr;
}

// For a record that was never published. It may be null.
template <typename Record>
void destroy(Record* record) {
  if (record != nullptr) record->~Record();
  std::free(record);
}

template <typename Value>
Value* load_acquire(Value* const& shared) {
  return GPUSHIM_DETAIL_READ(shared);
}

#if defined(__GNUC__) || defined(__clang__)

template <typename Value>
void store_release(Value*& shared, Value* value) {
  __atomic_store_n(&shared, value, __ATOMIC_RELEASE);
}

// On failure, `expected` becomes the value that is there.
template <typename Value>
bool compare_exchange(const Value*& shared, const Value*& expected, const Value* value) {
  return __atomic_compare_exchange_n(&shared, &expected, value, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE);
}

#else

inline void* untyped(const void* pointer) { return const_cast<void*>(pointer); }

template <typename Value>
void store_release(Value*& shared, Value* value) {
  _InterlockedExchangePointer(static_cast<void**>(untyped(&shared)), untyped(value));
}

template <typename Value>
bool compare_exchange(const Value*& shared, const Value*& expected, const Value* value) {
  const Value* wanted = expected;
  expected = static_cast<const Value*>(_InterlockedCompareExchangePointer(
      static_cast<void**>(untyped(&shared)), untyped(value), untyped(wanted)));
  return expected == wanted;
}

#endif

// Publishes the record if the list's head is still record->earlier. Otherwise sets record->earlier
// to the head.
template <typename Record>
bool try_push(const Record*& head, Record* record) {
  return compare_exchange<Record>(head, record->earlier, record);
}

template <typename Record>
void push(const Record*& head, Record* record) {
  while (!try_push(head, record)) {
  }
}

// The newest record, from this one back, that passes the test. Null if none does.
template <typename Record, typename Test>
const Record* find_newest(const Record* record, const Test& test) {
  while (record != nullptr && !test(*record)) record = record->earlier;
  return record;
}

// Publishes the record, unless the list has one that passes the test: then it destroys the record,
// and returns that one.
template <typename Record, typename Test>
const Record* push_unless_present(const Record*& head, Record* record, const Test& is_the_same) {
  // Callers compare records by address, so two threads must not both publish an equal one.
  record->earlier = load_acquire(head);
  do {
    if (const Record* known = find_newest(record->earlier, is_the_same)) {
      destroy(record);
      return known;
    }
  } while (!try_push(head, record));
  return record;
}

}  // namespace gpushim::detail
