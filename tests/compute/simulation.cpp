// The simulated driver's objects and queued work. simulation_api.cpp has its entry points.
#include "compute/simulation.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "vendor/elf.hpp"

namespace gpushim::test {
namespace {

using compute::Handle;

// Copies a PTX text or an ELF file, whose size the driver is not told.
std::string image_at(const void* image) {
  const char* bytes = static_cast<const char*>(image);
  if (std::strncmp(bytes, ELFMAG, SELFMAG) != 0) return bytes;
  Elf64_Ehdr header;
  std::memcpy(&header, image, sizeof header);
  return {bytes, std::max(header.e_shoff + (std::size_t{header.e_shnum} * header.e_shentsize),
                          header.e_phoff + (std::size_t{header.e_phnum} * header.e_phentsize))};
}

// Maps each function and variable of an ELF file to storage of its size.
const std::map<std::string, std::string>& symbols_of(const std::string& image) {
  static std::map<std::string, std::map<std::string, std::string>> known;
  const auto [entry, is_new] = known.try_emplace(image);
  if (!is_new || !image.starts_with(ELFMAG)) return entry->second;
  for (const std::string& line : lines_of(describe_elf(image))) {
    const Words words = words_of(line);
    if (words.size() >= 8 && (words[3] == "FUNC" || words[3] == "OBJECT")) {
      entry->second[words.back()].resize(std::stoul(words[2], nullptr, 0));
    }
  }
  return entry->second;
}

}  // namespace

Simulation::Simulation(compute::Backend backend) : backend_(backend) {
  cuda_stack_.clear();
  hip_device_ = 0;
  add_shared_functions();
  backend == compute::Backend::cuda ? add_cuda_functions() : add_hip_functions();
}

Words Simulation::violations() const {
  Words all = violations_;
  for (const auto& [address, object] : objects_) all.push_back("leaked " + object->kind);
  if (retained_ != decltype(retained_){}) all.emplace_back("leaked a context");
  if (!cuda_stack_.empty() || hip_device_ != 0) all.emplace_back("left another device current");
  return all;
}

int Simulation::current_device() const {
  if (backend_ == compute::Backend::hip) return hip_device_;
  return cuda_stack_.empty() ? -1 : cuda_stack_.back();
}

std::size_t Simulation::allocated() const {
  std::size_t bytes = 0;
  for (const auto& [address, object] : objects_) {
    if (object->kind == "memory") bytes += object->bytes.size();
  }
  return bytes;
}

Handle Simulation::create(const std::string& kind, std::size_t size) {
  if (current_device() < 0) violations_.push_back("made a " + kind + " with no context");
  auto object =
      std::make_unique<Object>(Object{kind, current_device(), std::string(size, '?'), {}});
  void* address = object->bytes.data();
  objects_[address] = std::move(object);
  return address;
}

Simulation::Object* Simulation::use(Handle handle, const std::string& kind) {
  const auto found = objects_.find(static_cast<void*>(handle));
  if (found == objects_.end() || found->second->kind != kind) {
    violations_.push_back("used a dead " + kind);
    return nullptr;
  }
  if (found->second->device != current_device()) {
    violations_.push_back("used a " + kind + " with another device current");
  }
  return found->second.get();
}

int Simulation::destroy(Handle handle, const std::string& kind) {
  if (use(handle, kind) == nullptr) return invalid_value;
  objects_.erase(static_cast<void*>(handle));
  return success;
}

Simulation::Object* Simulation::owner_of(Handle address, std::size_t size) {
  const auto holds = [&](const std::string& bytes) {
    const std::uintptr_t offset = std::uintptr_t{address} - std::uintptr_t{Handle(bytes.data())};
    return offset <= bytes.size() && size <= bytes.size() - offset;
  };
  for (const auto& [key, object] : objects_) {
    if (holds(object->bytes)) return object.get();
    for (const auto& [name, storage] : object->symbols) {
      if (holds(storage)) return object.get();
    }
  }
  return nullptr;
}

int Simulation::enqueue(Handle stream, std::function<void()> run) {
  if (stream != Handle() && use(stream, "stream") == nullptr) return invalid_value;
  work_.push_back({stream, current_device(), std::move(run)});
  return success;
}

int Simulation::copy(Handle to, Handle from, std::size_t size, Handle stream,
                     const std::vector<std::pair<Handle, int>>& on_devices) {
  return enqueue(stream, [=, this] {
    for (const auto& [address, device] : on_devices) {
      const Object* owner = owner_of(address, size);
      if (owner != nullptr && owner->device == device) continue;
      violations_.emplace_back("copied memory that is freed, too small or on another device");
      return;
    }
    std::memcpy(to, from, size);
  });
}

// All work runs in the order in which it was queued, which satisfies any wait for an event.
int Simulation::finish(const std::function<bool(const Work&)>& is_awaited) {
  while (std::ranges::any_of(work_, is_awaited)) {
    work_.front().run();
    work_.pop_front();
  }
  return success;
}

int Simulation::load(Handle& module, const void* image) {
  images.push_back(image_at(image));
  if (loads_to_refuse > 0) {
    --loads_to_refuse;
    return invalid_image;
  }
  module = create("module");
  use(module, "module")->symbols = symbols_of(images.back());
  return success;
}

}  // namespace gpushim::test
