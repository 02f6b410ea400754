/* Prints the first GPU's name, and whether its memory adds up. */
#include <gpushim/nvml.h>

#include <stdio.h>

int main(void) {
  nvmlDevice_t device = NULL;
  nvmlMemory_t memory = {0};
  char name[NVML_DEVICE_NAME_V2_BUFFER_SIZE];
  nvmlReturn_t status = nvmlInit();
  if (status == NVML_SUCCESS) status = nvmlDeviceGetHandleByIndex(0, &device);
  if (status == NVML_SUCCESS) status = nvmlDeviceGetName(device, name, sizeof name);
  if (status == NVML_SUCCESS) status = nvmlDeviceGetMemoryInfo(device, &memory);
  if (status != NVML_SUCCESS) {
    printf("no NVML: %d\n", status);
    return 0;
  }
  printf("%s: %s\n", name,
         memory.total > 0 && memory.free + memory.used == memory.total ? "adds up" : "wrong");
  return nvmlShutdown();
}
