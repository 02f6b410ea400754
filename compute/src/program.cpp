#include "program.hpp"

#include "binary.hpp"
#include "build.hpp"
#include "failure.hpp"
#include "lookup.hpp"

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

std::shared_ptr<ProgramState> new_program(const Context& context, const Program::Options& options) {
  auto program = std::make_shared<ProgramState>();
  program->context = state_of(context);
  program->options = options;
  program->modules.resize(context.devices().size());
  return program;
}

std::set<DeviceIndex> devices_to_build_for(const Context& context,
                                           const Program::Options& options) {
  std::set<DeviceIndex> indices;
  for (const Device& device : options.devices.empty() ? context.devices() : options.devices) {
    const DeviceIndex index = state_of(context)->device_index_of(device);
    expect_constants(options, context.devices()[index]);
    indices.insert(index);
  }
  return indices;
}

std::shared_ptr<ProgramState> build_program(const Context& context, std::string_view text,
                                            const Program::Options& options) {
  expect_text(text, "the source");
  for (const auto& [name, header] : options.headers) expect_text(header, "the header " + name);
  const std::set<DeviceIndex> indices = devices_to_build_for(context, options);
  std::shared_ptr<ProgramState> program = new_program(context, options);
  program->source.emplace(context.devices().front().backend, text.substr(0, text.find('\0')),
                          options, program->driver().toolkit_folders());
  for (const DeviceIndex device_index : indices) build_first(*program, device_index);
  return program;
}

std::shared_ptr<ProgramState> load_program(const Context& context, std::string_view bytes,
                                           const Program::Options& options) {
  if (!options.headers.empty() || !options.constants.empty() || !options.name_expressions.empty()) {
    throw_misuse({"compiled code cannot take headers, constants or name expressions"});
  }
  Source source;
  source.options = options;
  std::shared_ptr<ProgramState> program = new_program(context, options);
  for (const DeviceIndex device_index : devices_to_build_for(context, options)) {
    const std::string code = checked_binary(context.devices()[device_index], options.name, bytes);
    program->modules[device_index].builds[0].handle =
        program->driver().load(device_index, source, code);
  }
  return program;
}

}  // namespace

const Function& ProgramState::function(KernelState& kernel, DeviceIndex device_index, Needs needs) {
  const std::lock_guard<std::mutex> guard(lock);
  Function& found = kernel.functions[device_index][needs.index()];
  if (found.handle) return found;
  if (!modules[device_index].builds[needs.index()].handle) build_for(*this, device_index, needs);
  found = find_function(*this, device_index, needs, kernel.functions[device_index][0].name);
  return found;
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

Program Program::load(const Context& context, std::string_view code) {
  Options options;
  options.name = "code";
  return load(context, code, options);
}

Program Program::load(const Context& context, std::string_view code, const Options& options) {
  return Program(detail::load_program(context, code, options));
}

Kernel Program::kernel(std::string_view name) const {
  const std::lock_guard<std::mutex> guard(state_->lock);
  auto found = state_->kernels.find(name);
  if (found == state_->kernels.end()) {
    detail::KernelState kernel{
        state_.get(), std::vector<detail::ByNeeds<detail::Function>>(state_->modules.size())};
    for (detail::DeviceIndex index = 0; index < state_->modules.size(); ++index) {
      if (!state_->modules[index].builds[0].handle) continue;
      kernel.functions[index][0] = detail::find_function(*state_, index, {}, std::string(name));
    }
    found = state_->kernels.emplace(name, std::move(kernel)).first;
  }
  return Kernel({state_, &found->second});
}

Buffer Program::constant(const Queue& queue, const std::string& name) const {
  const detail::Build& build =
      state_->modules[state_->device_index_of(*detail::state_of(queue))].builds[0];
  const auto found = build.constants.find(name);
  if (found == build.constants.end()) {
    detail::throw_misuse(
        {"the program \"", state_->options.name, "\" has no constant array \"", name, "\""});
  }
  return found->second;
}

const std::string& Program::log() const { return state_->log; }

Handle Program::native(const Device& device) const {
  return state_->modules[state_->device_index_of(device)].builds[0].handle.get();
}

}  // namespace gpushim::compute
