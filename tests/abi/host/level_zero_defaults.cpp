// The output must be the same under Intel's header and under ours.
#include <level_zero/zer_api.h>

#include <cstdio>

int main() {
  const auto& queue = zeDefaultGPUImmediateCommandQueueDesc;
  const auto& device = zeDefaultGPUDeviceMemAllocDesc;
  const auto& host = zeDefaultGPUHostMemAllocDesc;
  std::printf("%d %p %u %u %u %d %d\n", queue.stype, queue.pNext, queue.ordinal, queue.index,
              queue.flags, queue.mode, queue.priority);
  std::printf("%d %p %u %u\n", device.stype, device.pNext, device.flags, device.ordinal);
  std::printf("%d %p %u\n", host.stype, host.pNext, host.flags);
}
