// Asks Vulkan's loader what it can tell with no driver.
#include <gpushim/vulkan.hpp>

#include <cstdio>
#include <vector>

int main() {
  uint32_t version = 0;
  if (const VkResult status = vkEnumerateInstanceVersion(&version); status != VK_SUCCESS) {
    std::printf("no Vulkan: %s\n", gpushim::vulkan::name(status));
    return 0;
  }
  uint32_t count = 0;
  vkEnumerateInstanceExtensionProperties(nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> extensions(count);
  vkEnumerateInstanceExtensionProperties(nullptr, &count, extensions.data());
  for (const VkExtensionProperties& extension : extensions) std::puts(extension.extensionName);
  std::printf("version %u\n", VK_API_VERSION_MAJOR(version));
  std::printf("%s\n", vkGetInstanceProcAddr(VK_NULL_HANDLE, "vkCreateInstance") != nullptr
                          ? "found"
                          : "lost");
  static_assert(VK_ACCESS_2_SHADER_SAMPLED_READ_BIT == 1ULL << 32U);
}
