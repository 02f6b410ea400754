// The output must be the same under AMD's header and under ours.
#include <hsa/hsa_ext_amd.h>

#include <array>
#include <cstdio>

int main() {
  std::array<uint8_t, 8> flags{};
  for (uint32_t flag = 0; flag < 64; flag += 5) hsa_flag_set64(flags.data(), flag);
  for (const uint8_t byte : flags) std::printf("%02x ", byte);
  for (uint32_t flag = 0; flag < 64; ++flag)
    std::putchar(hsa_flag_isset64(flags.data(), flag) ? '1' : '0');
}
