#include <algorithm>

#include "buffer.hpp"
#include "cache.hpp"
#include "cache_key.hpp"
#include "failure.hpp"
#include "grid.hpp"
#include "prelude.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

constexpr std::string_view identifier_characters =
    "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// The compilers take C strings, and would silently ignore any text after a zero byte.
void expect_text(std::string_view text, const std::string& subject) {
  const std::size_t zero = text.find('\0');
  if (zero != std::string_view::npos &&
      text.find_first_not_of('\0', zero) != std::string_view::npos) {
    throw_misuse({subject, " has a zero byte at offset ", zero, "; it must be UTF-8 text"});
  }
}

void expect_constants(const Program::Options& options, const Device& device) {
  std::uint64_t total = 0;
  for (const auto& [name, constant] : options.constants) {
    if (name.empty() || name.find_first_not_of(identifier_characters) != std::string::npos ||
        (name.front() >= '0' && name.front() <= '9')) {
      throw_misuse({"the name of the constant array \"", name, "\" is not an identifier"});
    }
    if (constant.bytes.empty()) throw_misuse({"the constant array \"", name, "\" has no elements"});
    total += constant.bytes.size();
  }
  if (total > device.limits.constant_memory) {
    throw_misuse({"the constant arrays have ", total, " bytes, and ", device, " has room for ",
                  device.limits.constant_memory});
  }
}

// If the cache is off or unusable, or the driver refuses its entry, this compiles the source.
Owned build_module(Driver& driver, DeviceIndex device_index, Source source, Compiled& compiled) {
  const std::optional<Cache> cache =
      source.options.cache ? Cache::from_environment() : std::nullopt;
  const std::optional<std::string> toolchain =
      cache ? driver.toolchain(device_index) : std::nullopt;
  const std::optional<std::string> key = toolchain ? cache_key(*toolchain, source) : std::nullopt;
  if (!cache || !toolchain || !key) return driver.build(device_index, source, compiled);

  if (std::optional<Compiled> stored = cache->find(*key)) {
    Owned module;
    ignoring_failure([&] { module = driver.load(device_index, source, stored->code); });
    compiled.log = stored->log;
    if (module) return module;
  }
  source.will_be_cached = true;
  Owned module = driver.build(device_index, source, compiled);
  // A header may have been saved while the compiler ran.
  if (!compiled.code.empty() && cache_key(*toolchain, source) == key) cache->store(*key, compiled);
  return module;
}

void add_constants(Module& module, const Queue& queue, const Program::Options& options) {
  const QueueState& queue_state = *state_of(queue);
  for (const auto& [name, constant] : options.constants) {
    const std::size_t size = constant.bytes.size();
    const Buffer buffer(make_buffer(
        queue_state,
        queue_state.driver().constant(queue_state.device_index, module.handle, name, size), size));
    buffer.write(queue, constant.bytes.data(), size);
    module.constants.emplace(name, buffer);
  }
}

std::shared_ptr<ProgramState> build_program(const Context& context, std::string_view text,
                                            const Program::Options& options) {
  auto program = std::make_shared<ProgramState>();
  program->context = state_of(context);
  program->text = text.substr(0, text.find('\0'));
  program->options = options;
  program->modules.resize(context.devices().size());

  expect_text(text, "the source");
  for (const auto& [name, header] : options.headers) expect_text(header, "the header " + name);
  std::vector<DeviceIndex> device_indices;
  for (const Device& device : options.devices.empty() ? context.devices() : options.devices) {
    device_indices.push_back(program->context->device_index_of(device));
    expect_constants(options, context.devices()[device_indices.back()]);
  }

  const Backend backend = context.devices().front().backend;
  const Source source = with_prelude(backend, program->text, options, backend != Backend::opencl);
  for (const DeviceIndex device_index : device_indices) {
    Module& module = program->modules[device_index];
    if (module.handle) continue;
    Compiled compiled;
    module.handle = build_module(*program->context->driver, device_index, source, compiled);
    if (program->log.find(compiled.log) == std::string::npos) program->log += compiled.log;
    if (!options.constants.empty()) {
      add_constants(module, Queue(context, context.devices()[device_index]), options);
    }
  }
  return program;
}

Function find_function(const ProgramState& program, DeviceIndex device_index, const Owned& build,
                       const std::string& name) {
  Driver& driver = *program.context->driver;
  const Module& module = program.modules[device_index];
  std::vector<Handle> constants;
  constants.reserve(module.constants.size());
  for (const auto& constant : module.constants) constants.push_back(constant.second.native());

  std::optional<Function> function =
      driver.function(device_index, build, join({portable_prefix, name}), constants);
  const bool is_portable = function.has_value();
  if (!is_portable && !name.empty()) function = driver.function(device_index, build, name, {});
  const Device& device = driver.devices[device_index];
  if (!function) {
    throw_misuse({"the program \"", program.options.name, "\" has no kernel \"", name, "\" on ",
                  device,
                  device.backend == Backend::opencl ? "" : "; a native one must be extern \"C\""});
  }
  function->name = name;
  function->is_portable = is_portable;
  function->can_fold = device.backend != Backend::opencl || build == module.foldable;
  function->max_group_size =
      std::min({function->max_group_size, device.limits.group_size, Grid::largest_group});
  // 256 is a multiple of every vendor's warp size, and small enough to keep their cores occupied.
  function->default_group_size = std::min<std::size_t>(256, function->max_group_size);
  if (is_portable && function->parameters && !function->parameters->empty()) {
    function->parameters->erase(function->parameters->begin());
  }
  return std::move(*function);
}

}  // namespace

const Function& ProgramState::foldable(KernelState& kernel, DeviceIndex device_index) {
  const std::lock_guard<std::mutex> guard(kernels_lock);
  const auto found = kernel.foldable.find(device_index);
  if (found != kernel.foldable.end()) return found->second;
  Owned& build = modules[device_index].foldable;
  if (!build) {
    Compiled compiled;
    build = build_module(*context->driver, device_index,
                         with_prelude(Backend::opencl, text, options, true), compiled);
  }
  return kernel.foldable
      .emplace(device_index,
               find_function(*this, device_index, build, kernel.functions[device_index].name))
      .first->second;
}

void ProgramState::throw_not_built_for(const DeviceObject& object) const {
  if (object.context != context)
    throw_misuse({"the program \"", options.name, "\" belongs to another context than the queue"});
  throw_misuse({"the program \"", options.name, "\" was not built for ", object.device()});
}

}  // namespace detail

Program::Program(const Context& context, std::string_view source)
    : Program(context, source, Options()) {}

Program::Program(const Context& context, std::string_view source, const Options& options)
    : Shared(detail::build_program(context, source, options)) {}

Kernel Program::kernel(std::string_view name) const {
  const std::lock_guard<std::mutex> guard(state_->kernels_lock);
  auto found = state_->kernels.find(name);
  if (found == state_->kernels.end()) {
    detail::KernelState kernel{
        state_.get(), std::vector<detail::Function>(state_->modules.size()), {}};
    for (detail::DeviceIndex device_index = 0; device_index < state_->modules.size();
         ++device_index) {
      const detail::Owned& build = state_->modules[device_index].handle;
      if (build)
        kernel.functions[device_index] =
            detail::find_function(*state_, device_index, build, std::string(name));
    }
    found = state_->kernels.emplace(name, std::move(kernel)).first;
  }
  return Kernel({state_, &found->second});
}

Buffer Program::constant(const Queue& queue, const std::string& name) const {
  const detail::Module& module = state_->modules[state_->device_index_of(*detail::state_of(queue))];
  const auto found = module.constants.find(name);
  if (found == module.constants.end()) {
    detail::throw_misuse(
        {"the program \"", state_->options.name, "\" has no constant array \"", name, "\""});
  }
  return found->second;
}

const std::string& Program::log() const { return state_->log; }

Handle Program::native(const Device& device) const {
  return state_->modules[state_->device_index_of(device)].handle.get();
}

}  // namespace gpushim::compute
