// Lets a HIP kernel's source compile for the host. It includes no header, so that a twin builds
// fast and the kernel sees no name that hipRTC would not give it.
#pragma once

namespace amd_model {

struct Size {
  [[nodiscard]] unsigned long count() const { return 1UL * x * y * z; }

  unsigned x;
  unsigned y;
  unsigned z;
};

// The item that is running, and the bytes of the kernel's arguments.
struct Item {
  Size groups;
  Size group_size;
  Size group;
  Size in_group;
  const char* const* arguments;
  void (*barrier)();
};

template <typename Type>
Type argument(const char* bytes) {
  Type value;
  __builtin_memcpy(&value, bytes, sizeof value);
  return value;
}

template <typename... Parameters>
void call(void (*kernel)(Parameters...), const Item& item) {
  // Only braces evaluate the arguments in order.
  struct InOrder {
    InOrder(void (*function)(Parameters...), Parameters... values) { function(values...); }
  };
  [[maybe_unused]] const char* const* next = item.arguments;
  InOrder{kernel, argument<Parameters>(*next++)...};
}

}  // namespace amd_model

#ifdef TWIN_KERNEL
using size_t = unsigned long;
static const amd_model::Item* twin_item;

#define __global__
#define __device__
#define __constant__
#define __forceinline__ inline
#define __launch_bounds__(items)
#define __shared__ thread_local
#define __syncthreads() twin_item->barrier()
#define gridDim twin_item->groups
#define blockDim twin_item->group_size
#define blockIdx twin_item->group
#define threadIdx twin_item->in_group

#include "twin_builtins.hpp"
#endif
