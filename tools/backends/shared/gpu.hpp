// The device on which the check of a library such as cuBLAS works.
#pragma once

#include "backend.hpp"

namespace gpushim::tool {

// The first device of "cuda" or "hip". CUDA's memory comes from the driver, so a check does not
// depend on which CUDA runtime is installed.
class Gpu {
 public:
  explicit Gpu(const std::string& api)
      : operations_(backend_for(api).operations()), names_(operations_.devices()) {}

  [[nodiscard]] bool exists() const { return !names_.empty(); }
  [[nodiscard]] Checked passed() const { return {{names_.front()}, ""}; }

  template <typename Value>
  [[nodiscard]] Value* upload(const std::vector<Value>& values) const {
    return static_cast<Value*>(operations_.upload(values.data(), values.size() * sizeof(Value)));
  }

  // The memory is cleared, and is never empty.
  template <typename Value>
  [[nodiscard]] Value* allocate(std::size_t count) const {
    return upload(std::vector<Value>(count + 1));
  }

  template <typename Value>
  [[nodiscard]] std::vector<Value> download(const Value* memory, std::size_t count) const {
    std::vector<Value> values(count);
    operations_.download(values.data(), memory, count * sizeof(Value));
    return values;
  }

 private:
  Operations operations_;
  std::vector<std::string> names_;
};

// For a library that can do no more without a device than to tell its version.
inline Checked only_version(long long major, long long minor) {
  return no_device("it reports version " + std::to_string(major) + "." + std::to_string(minor));
}

}  // namespace gpushim::tool
