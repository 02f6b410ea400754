#include <array>
#include <cstring>

#include GPUSHIM_TOOL_HEADER

#include "advice.hpp"
#include "backend.hpp"
#include "messages.hpp"
#include "shared/gpu_nodes.hpp"
#include "shared/numbers.hpp"

namespace gpushim::tool {
namespace {

namespace hsa = gpushim::GPUSHIM_TOOL_BINDING;

template <typename Value>
Value info(hsa_agent_t agent, hsa_agent_info_t which) {
  Value value{};
  hsa::check(hsa::hsa_agent_get_info(agent, which, &value));
  return value;
}

// HSA lists things through a callback, which this is.
template <typename Item>
hsa_status_t collect(Item item, void* list) {
  static_cast<std::vector<Item>*>(list)->push_back(item);
  return HSA_STATUS_SUCCESS;
}

std::vector<hsa_agent_t> agents_of(hsa_device_type_t type) {
  // This is the answer where the kernel has no driver for AMD's GPUs.
  const hsa_status_t status = hsa::hsa_init();
  if (status == HSA_STATUS_ERROR_OUT_OF_RESOURCES) return {};
  hsa::check(status);
  std::vector<hsa_agent_t> all;
  hsa::check(hsa::hsa_iterate_agents(collect<hsa_agent_t>, &all));
  std::vector<hsa_agent_t> chosen;
  for (const hsa_agent_t agent : all) {
    if (info<hsa_device_type_t>(agent, HSA_AGENT_INFO_DEVICE) == type) chosen.push_back(agent);
  }
  return chosen;
}

// HSA names a GPU after its architecture, such as gfx90a.
std::string name_of(hsa_agent_t gpu) {
  return info<std::array<char, 65>>(gpu, HSA_AGENT_INFO_NAME).data();
}

std::vector<std::string> devices() {
  std::vector<std::string> names;
  for (const hsa_agent_t gpu : agents_of(HSA_DEVICE_TYPE_GPU)) names.push_back(name_of(gpu));
  return names;
}

constexpr int count = 1000;

struct Buffer {
  hsa_agent_t owner;
  float* numbers;
};

Buffer allocate(hsa_agent_t owner) {
  std::vector<hsa_region_t> regions;
  hsa::check(hsa::hsa_agent_iterate_regions(owner, collect<hsa_region_t>, &regions));
  for (const hsa_region_t region : regions) {
    bool can_allocate = false;
    hsa::check(
        hsa::hsa_region_get_info(region, HSA_REGION_INFO_RUNTIME_ALLOC_ALLOWED, &can_allocate));
    if (!can_allocate) continue;
    void* memory = nullptr;
    hsa::check(hsa::hsa_memory_allocate(region, count * sizeof(float), &memory));
    return {owner, static_cast<float*>(memory)};
  }
  throw std::runtime_error(name_of(owner) + " has no memory that a program can allocate");
}

void copy(const Buffer& from, const Buffer& to) {
  hsa_signal_t pending{};
  hsa::check(hsa::hsa_signal_create(1, 0, nullptr, &pending));
  hsa::check(hsa::hsa_amd_memory_async_copy(to.numbers, to.owner, from.numbers, from.owner,
                                            count * sizeof(float), 0, nullptr, pending));
  // A wait may end early.
  while (hsa::hsa_signal_wait_scacquire(pending, HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX,
                                        HSA_WAIT_STATE_ACTIVE) >= 1) {
  }
}

// HSA has no compiler, so this has the GPU copy numbers to its own memory and back.
Checked check() {
  const std::vector<hsa_agent_t> gpus = agents_of(HSA_DEVICE_TYPE_GPU);
  if (gpus.empty()) return no_device("it was asked for its GPUs");
  const hsa_agent_t cpu = agents_of(HSA_DEVICE_TYPE_CPU).at(0);
  const Buffer sent = allocate(cpu);
  const Buffer on_gpu = allocate(gpus.front());
  const Buffer returned = allocate(cpu);
  const Numbers numbers = some_numbers(count, 1);
  std::memcpy(sent.numbers, numbers.data(), count * sizeof(float));
  copy(sent, on_gpu);
  copy(on_gpu, returned);
  expect("what was copied back", {returned.numbers, returned.numbers + count}, numbers);
  return {{name_of(gpus.front())}, ""};
}

Problems why_no_device() {
  const hsa_status_t status = hsa::hsa_init();
  const Problems nodes = check_amd_nodes();
  Problems problems{{status == HSA_STATUS_SUCCESS
                         ? "No agent is a GPU."
                         : "hsa_init returns " + code_text(hsa::name(status), status) + ".",
                     nodes.empty() ? advice::hip_no_device : ""}};
  append(problems, nodes);
  return problems;
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() {
  Operations operations{check, devices};
  operations.why_no_device = why_no_device;
  operations.hiding_variables = {"ROCR_VISIBLE_DEVICES"};
  return operations;
}

}  // namespace gpushim::tool
