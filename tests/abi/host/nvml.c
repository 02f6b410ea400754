/* Host code for NVIDIA's header, in the common ground of C and C++. */
#include <nvml.h>
#include <stdio.h>

nvmlReturn_t describe(char* text, size_t size) {
  nvmlDevice_t device;
  nvmlPciInfo_t bus;
  nvmlMemory_v2_t memory;
  nvmlReturn_t status = nvmlInit();
  memory.version = nvmlMemory_v2;
  if (status == NVML_SUCCESS) status = nvmlDeviceGetHandleByIndex(0, &device);
  if (status == NVML_SUCCESS) status = nvmlDeviceGetMemoryInfo_v2(device, &memory);
  if (status == NVML_SUCCESS) status = nvmlDeviceGetPciInfo(device, &bus);
  if (status == NVML_SUCCESS)
    snprintf(text, size, NVML_DEVICE_PCI_BUS_ID_FMT, NVML_DEVICE_PCI_BUS_ID_FMT_ARGS(&bus));
  return status;
}
