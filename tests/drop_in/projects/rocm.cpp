// Host code for ROCm. It prints what each library answers.
#include <amd_comgr/amd_comgr.h>
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>
#include <hipfft/hipfft.h>

#include <cstdio>

int main() {
  float* memory = nullptr;
  int number = 0;
  amd_comgr_data_set_t set{};
  hipfftHandle plan{};
  std::printf("%d %d %d %d\n", hipMalloc(&memory, sizeof(float4)), hiprtcVersion(&number, &number),
              amd_comgr_create_data_set(&set), hipfftCreate(&plan));
}
