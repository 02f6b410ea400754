// The cures that depend on the operating system.
#pragma once

namespace gpushim::tool::advice {

#ifdef _WIN32
inline constexpr const char* cuda_mismatch =
    "Restart Windows if the driver was updated. Use the nvcuda.dll in System32, and no copy of it.";
inline constexpr const char* cuda_out_of_memory = "Free some memory, or enlarge the paging file.";
inline constexpr const char* cuda_no_device =
    "Check that nvidia-smi lists the GPU, and that Device Manager shows no error for it.";
inline constexpr const char* hip_no_device =
    "Check that hipInfo lists the GPU, and that this HIP SDK supports it.";
inline constexpr const char* opencl_no_platform =
    "Install the GPU's driver from its vendor, or an OpenCL runtime for the CPU.";
inline constexpr const char* no_device =
    "Reinstall the driver, and check that Device Manager shows no error for the GPU.";
#else
inline constexpr const char* cuda_mismatch =
    "Reboot if the driver was updated. In a container, use the host's library, and not the one in "
    "a compat folder.";
inline constexpr const char* cuda_out_of_memory =
    "Raise the limit on address space (ulimit -v), or free some memory.";
inline constexpr const char* cuda_no_device =
    "Check that nvidia-smi lists the GPU, and read the kernel's log (dmesg).";
inline constexpr const char* hip_no_device =
    "Check that rocminfo lists the GPU, and that this ROCm supports it.";
inline constexpr const char* opencl_no_platform =
    "Install the GPU's OpenCL driver, or PoCL for the CPU.";
inline constexpr const char* no_device =
    "Reinstall the driver, and look in the kernel's log (dmesg).";
#endif

}  // namespace gpushim::tool::advice
