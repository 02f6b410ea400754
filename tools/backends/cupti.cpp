#include <cstdlib>

#include GPUSHIM_TOOL_HEADER

#include "backend.hpp"
#include "messages.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {
namespace {

namespace cupti = gpushim::GPUSHIM_TOOL_BINDING;

// CUPTI's callbacks take no argument of the caller's.
std::vector<std::string> launches;

std::string launch_text(const char* kernel, int blocks, int block) {
  return kernel + ("<<<" + std::to_string(blocks) + ", " + std::to_string(block) + ">>>");
}

void give_buffer(uint8_t** buffer, std::size_t* bytes, std::size_t* most_records) {
  *bytes = std::size_t{1} << 20U;
  *buffer = static_cast<uint8_t*>(std::malloc(*bytes));
  *most_records = 0;
}

void read_buffer(CUcontext /*context*/, uint32_t /*stream*/, uint8_t* buffer, std::size_t /*bytes*/,
                 std::size_t used) {
  CUpti_Activity* record = nullptr;
  while (cupti::cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
    if (record->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) continue;
    // This is the record of CUDA 13.0. Later ones only add to its end.
    const auto* kernel = reinterpret_cast<const CUpti_ActivityKernel10*>(record);
    launches.push_back(launch_text(kernel->name, kernel->gridX, kernel->blockX));
  }
  std::free(buffer);
}

Checked check() {
  const Operations cuda = backend_for("cuda").operations();
  if (cuda.devices().empty()) {
    uint32_t version = 0;
    const CUptiResult status = cupti::cuptiGetVersion(&version);
    // Without a driver, CUPTI 13.5 gives this even for its version.
    if (status == CUPTI_ERROR_UNKNOWN) return no_device("it answers no call without the driver");
    cupti::check(status);
    return no_device("it reports API version " + std::to_string(version));
  }
  cupti::check(cupti::cuptiActivityRegisterCallbacks(give_buffer, read_buffer));
  cupti::check(cupti::cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL));
  Checked checked = cuda.launch(VectorAdd::ptx);
  cupti::check(cupti::cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));

  const std::string seen = launches.empty() ? "no kernel" : joined(launches, " and ");
  const std::string expected = launch_text("add", VectorAdd::blocks, VectorAdd::block);
  if (seen != expected) throw std::runtime_error("CUPTI recorded " + seen + ", not " + expected);
  return checked;
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
