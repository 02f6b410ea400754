#include "thread_failures.hpp"

#include "../os/os.hpp"
#include "../support/atomic.hpp"

namespace gpushim::detail {

struct ThreadFailure {
  const ThreadFailure* earlier;
  os::Id thread;
  mutable const Failure* failure;
  mutable const Failure* unreported;
};

// A hash table, so that a failing call stays cheap after thousands of threads.
struct ThreadTable {
  static constexpr unsigned index_bits = 10;

  [[nodiscard]] const ThreadFailure*& bucket_of(os::Id thread) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return buckets[(thread * golden_ratio) >> (64 - index_bits)];
  }

  mutable const ThreadFailure* buckets[1U << index_bits];  // NOLINT(modernize-avoid-c-arrays)
};

namespace {

const ThreadFailure* of_this_thread(const gpushim_library& library) {
  const ThreadTable* table = load_acquire(library.threads);
  if (table == nullptr) return nullptr;
  const os::Id thread = os::this_thread();
  return find_newest(load_acquire(table->bucket_of(thread)),
                     [&](const ThreadFailure& record) { return record.thread == thread; });
}

// Null if memory has run out.
const ThreadTable* find_or_add_table(gpushim_library& library) {
  const ThreadTable* table = load_acquire(library.threads);
  if (table != nullptr) return table;
  auto* added = create<ThreadTable>();
  if (added != nullptr && compare_exchange<ThreadTable>(library.threads, table, added))
    return added;
  destroy(added);
  return table;
}

}  // namespace

void set_own_failure(gpushim_library& library, const Failure* failure) {
  if (const ThreadFailure* record = of_this_thread(library)) {
    store_release(record->failure, failure);
    store_release(record->unreported, failure);
  } else if (const ThreadTable* table = find_or_add_table(library)) {
    auto* added = create<ThreadFailure>(nullptr, os::this_thread(), failure, failure);
    if (added != nullptr) push(table->bucket_of(added->thread), added);
  }
}

const Failure* own_failure(const gpushim_library& library) {
  const ThreadFailure* record = of_this_thread(library);
  return record != nullptr ? load_acquire(record->failure) : nullptr;
}

const Failure* take_unreported_failure(const gpushim_library& library) {
  const ThreadFailure* record = of_this_thread(library);
  if (record == nullptr) return nullptr;
  const Failure* failure = load_acquire(record->unreported);
  store_release<const Failure>(record->unreported, nullptr);
  return failure;
}

}  // namespace gpushim::detail
