// The packets of a compute queue, which the HSA specification defines.
#include <hsa/amd_hsa_signal.h>
#include <hsa/hsa_ext_amd.h>

#include <algorithm>
#include <atomic>

#include "dispatch.hpp"

namespace amd_model {
namespace {

std::atomic_ref<std::int64_t> value_of(const Gpu& gpu, hsa_signal_t signal) {
  return std::atomic_ref(gpu.at<std::int64_t>(signal.handle + offsetof(amd_signal_t, value)));
}

bool is_open(const Gpu& gpu, const hsa_barrier_and_packet_t& barrier) {
  return std::ranges::all_of(barrier.dep_signal, [&](hsa_signal_t signal) {
    return signal.handle == 0 || value_of(gpu, signal) == 0;
  });
}

bool is_open(const Gpu& gpu, const hsa_amd_barrier_value_packet_t& barrier) {
  if (barrier.signal.handle == 0) return true;
  const std::int64_t value = value_of(gpu, barrier.signal) & barrier.mask;
  if (barrier.cond == HSA_SIGNAL_CONDITION_EQ) return value == barrier.value;
  if (barrier.cond == HSA_SIGNAL_CONDITION_NE) return value != barrier.value;
  return (value < barrier.value) == (barrier.cond == HSA_SIGNAL_CONDITION_LT);
}

void complete(const Gpu& gpu, hsa_signal_t handle, std::uint64_t start) {
  if (handle.handle == 0) return;
  auto& signal = gpu.at<amd_signal_t>(handle.handle);
  signal.start_ts = start;
  signal.end_ts = timestamp();
  // The host may free the signal as soon as its value drops.
  const unsigned event = signal.event_mailbox_ptr != 0 ? signal.event_id : 0;
  --value_of(gpu, handle);
  if (event != 0) gpu.interrupt(event);
}

}  // namespace

bool run_aql_packet(const Gpu& gpu, const Ring& ring) {
  const std::atomic_ref read_index(gpu.at<std::uint64_t>(ring.read_index));
  if (read_index >= std::atomic_ref(gpu.at<std::uint64_t>(ring.write_index))) return false;
  const Address packet =
      ring.start + (read_index * sizeof(hsa_kernel_dispatch_packet_t) % ring.bytes);
  const std::atomic_ref header(gpu.at<std::uint16_t>(packet));
  const std::uint64_t start = timestamp();
  switch (const std::uint8_t type = header & 0xFFU) {
    case HSA_PACKET_TYPE_INVALID:  // The host is still writing it.
      return false;
    case HSA_PACKET_TYPE_KERNEL_DISPATCH:
      dispatch(gpu, gpu.at<hsa_kernel_dispatch_packet_t>(packet));
      break;
    case HSA_PACKET_TYPE_BARRIER_AND:
      if (!is_open(gpu, gpu.at<hsa_barrier_and_packet_t>(packet))) return false;
      break;
    case HSA_PACKET_TYPE_VENDOR_SPECIFIC: {
      // The runtime's only other kind flushes caches, which the model does not have.
      const auto& barrier = gpu.at<hsa_amd_barrier_value_packet_t>(packet);
      if (barrier.header.AmdFormat == HSA_AMD_PACKET_TYPE_BARRIER_VALUE && !is_open(gpu, barrier))
        return false;
      break;
    }
    default:
      fault("unknown AQL packet " + std::to_string(type));
  }
  // Every kind of packet has its signal in the same place.
  const hsa_signal_t signal = gpu.at<hsa_barrier_and_packet_t>(packet).completion_signal;
  header = HSA_PACKET_TYPE_INVALID;
  ++read_index;
  complete(gpu, signal, start);
  return true;
}

}  // namespace amd_model
