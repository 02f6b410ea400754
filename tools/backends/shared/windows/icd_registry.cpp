// On Windows, the ICD loader is Khronos's, and finds its drivers in the registry.
#ifdef _WIN32
#include "../icd_registry.hpp"

#include "os/windows/win32.hpp"

#include <setupapi.h>
#include <algorithm>
#include <cstdint>
#include <fstream>
#include <sstream>

#include "advice.hpp"
#include "probe.hpp"

namespace gpushim::tool {
namespace {

constexpr const char* vendors_key = R"(SOFTWARE\Khronos\OpenCL\Vendors)";
const std::string vendors_label = std::string(R"(HKLM\)") + vendors_key;
constexpr DWORD longest_name = 16384;

struct Loader {
  bool reads_registry = false;
  bool reads_filenames = false;
};

// Asking a loader would start its drivers, but its file's strings tell as much.
Loader inspect_loader(const std::string& file) {
  std::ostringstream stream;
  stream << std::ifstream(os::to_path(file), std::ios::binary).rdbuf();
  const std::string bytes = stream.str();
  return {bytes.find(vendors_key) != std::string::npos,
          bytes.find("OCL_ICD_FILENAMES") != std::string::npos};
}

// Each GPU of one vendor names the same library.
void add(const IcdDriver& driver, IcdRegistry& registry) {
  const auto is_same = [&](const IcdDriver& known) { return known.library == driver.library; };
  if (std::none_of(registry.drivers.begin(), registry.drivers.end(), is_same))
    registry.drivers.push_back(driver);
}

void add_filenames(const Loader& loader, IcdRegistry& registry) {
  const std::string list = os::variable("OCL_ICD_FILENAMES").value_or("");
  if (!list.empty() && !loader.reads_filenames) {
    registry.problems.push_back({"OCL_ICD_FILENAMES is set, but this ICD loader does not read it.",
                                 "Name each driver in " + vendors_label + "."});
    return;
  }
  std::istringstream names(list);
  for (std::string library; std::getline(names, library, os::list_separator);) {
    if (!library.empty()) add({library, "OCL_ICD_FILENAMES"}, registry);
  }
}

// A GPU's own driver names its library in the key of the device, or of a component of the device.
void add_devices(const GUID& device_class, IcdRegistry& registry) {
  HDEVINFO devices = SetupDiGetClassDevsW(&device_class, nullptr, nullptr, DIGCF_PRESENT);
  SP_DEVINFO_DATA device{};
  device.cbSize = sizeof device;
  for (DWORD index = 0; SetupDiEnumDeviceInfo(devices, index, &device) != 0; ++index) {
    HKEY key = SetupDiOpenDevRegKey(devices, &device, DICS_FLAG_GLOBAL, 0, DIREG_DRV, KEY_READ);
    if (key == INVALID_HANDLE_VALUE) continue;
    std::vector<wchar_t> library(longest_name);
    DWORD size = longest_name;
    // Of several strings, the loader takes the first.
    if (RegGetValueW(key, nullptr, L"OpenCLDriverName", RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ,
                     nullptr, library.data(), &size) == ERROR_SUCCESS)
      add({os::narrow(library.data()), "a display driver", ""}, registry);
    RegCloseKey(key);
  }
  SetupDiDestroyDeviceInfoList(devices);
}

Problem switched_off(const std::string& library) {
  return {library + " is switched off in " + vendors_label + ".",
          "To use that driver, set its value to the DWORD 0."};
}

// Each value's name is a library, which is in use if the value is the DWORD 0.
void add_vendors(IcdRegistry& registry) {
  HKEY key = nullptr;
  if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, os::wide(vendors_key).c_str(), 0, KEY_READ, &key) !=
      ERROR_SUCCESS)
    return;
  std::vector<wchar_t> name(longest_name);
  for (DWORD index = 0;; ++index) {
    DWORD size = longest_name;
    if (RegEnumValueW(key, index, name.data(), &size, nullptr, nullptr, nullptr, nullptr) !=
        ERROR_SUCCESS)
      break;
    const std::string library = os::narrow(name.data());
    DWORD value = 1;
    size = sizeof value;
    RegGetValueW(key, nullptr, name.data(), RRF_RT_REG_DWORD, nullptr, &value, &size);
    if (value == 0) {
      add({library, vendors_label, "its value from that key"}, registry);
    } else {
      registry.problems.push_back(switched_off(library));
    }
  }
  RegCloseKey(key);
}

// What the extension cl_khr_icd requires of a driver. Each object starts with a table of functions.
struct Platform;
struct Dispatch {
  void* get_platform_ids;
  void* get_platform_info;
  std::int32_t(WINAPI* get_device_ids)(Platform*, std::uint64_t type, std::uint32_t, void*,
                                       std::uint32_t* count);
};
struct Platform {
  const Dispatch* dispatch;
};
using FindFunction = void*(WINAPI*)(const char* name);
using ListPlatforms = std::int32_t(WINAPI*)(std::uint32_t, Platform**, std::uint32_t* count);

// False if the status only says that there is nothing to list.
bool has_listed(const std::string& function, std::int32_t status) {
  constexpr std::int32_t device_not_found = -1;
  constexpr std::int32_t platform_not_found = -1001;
  if (status != 0 && status != device_not_found && status != platform_not_found)
    throw std::runtime_error(function + " returns " + std::to_string(status));
  return status == 0;
}

}  // namespace

IcdRegistry read_icd_registry(const Examination& loader) {
  constexpr GUID displays{
      0x4d36e968, 0xe325, 0x11ce, {0xbf, 0xc1, 0x08, 0x00, 0x2b, 0xe1, 0x03, 0x18}};
  constexpr GUID components{
      0x5c4c3332, 0x344d, 0x483c, {0x87, 0x39, 0x25, 0x9e, 0x93, 0x4c, 0x9c, 0xc8}};
  const Loader kind = inspect_loader(loader.library.file);
  IcdRegistry registry;
  if (!kind.reads_registry) return registry;
  add_filenames(kind, registry);
  add_devices(displays, registry);
  add_devices(components, registry);
  add_vendors(registry);
  // A device may also come from an app package, which is not in these lists.
  if (registry.drivers.empty() && registry.problems.empty() && !loader.has_device) {
    registry.problems.push_back(
        {"No driver is registered: neither a display driver nor " + vendors_label + " names one.",
         advice::opencl_no_platform});
  }
  return registry;
}

OpenDriver open_icd_driver(const std::string& library, bool /*binds_lazily*/) {
  const std::filesystem::path file = os::to_path(library).make_preferred();
  HMODULE module =
      LoadLibraryExW(file.c_str(), nullptr, file.is_absolute() ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
  if (module == nullptr) return {os::error_text(GetLastError())};
  return {"", reinterpret_cast<void*>(GetProcAddress(module, "clGetExtensionFunctionAddress"))};
}

// Nothing makes this loader skip the registry, so the driver is asked directly.
bool has_icd_device(const OpenDriver& driver, const Backend& /*loader*/) {
  const std::string name = "clIcdGetPlatformIDsKHR";
  const auto list =
      reinterpret_cast<ListPlatforms>(reinterpret_cast<FindFunction>(driver.entry)(name.c_str()));
  if (list == nullptr) throw std::runtime_error("it lacks " + name);
  std::uint32_t count = 0;
  if (!has_listed(name, list(0, nullptr, &count)) || count == 0) return false;
  std::vector<Platform*> platforms(count);
  return has_listed(name, list(count, platforms.data(), nullptr)) &&
         std::any_of(platforms.begin(), platforms.end(), [](Platform* platform) {
           constexpr std::uint64_t any_type = 0xFFFFFFFF;
           std::uint32_t devices = 0;
           return has_listed("clGetDeviceIDs", platform->dispatch->get_device_ids(
                                                   platform, any_type, 0, nullptr, &devices)) &&
                  devices != 0;
         });
}

}  // namespace gpushim::tool
#endif
