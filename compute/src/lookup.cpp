#include "lookup.hpp"

#include <algorithm>

#include "build.hpp"
#include "failure.hpp"
#include "grid.hpp"

namespace gpushim::compute::detail {
namespace {

// What may follow the prefix in the symbol of a portable kernel of that name.
std::vector<std::string> spellings_of(const Survey& survey, const std::string& name) {
  std::vector<std::string> spellings =
      survey.names_a_kernel_by_macro() ? survey.meanings_of(name) : std::vector{name};
  spellings.push_back("_cl_" + name);  // PoCL has such a macro for each built-in function.
  return spellings;
}

std::optional<Function> find_on_opencl(ProgramState& program, DeviceIndex device_index,
                                       const Build& build, const std::string& spelling) {
  Driver& driver = program.driver();
  std::optional<Function> function =
      driver.function(device_index, build.handle, join({portable_prefix, spelling}),
                      hidden_parameters(program, build));
  if (!function || !function->parameters) return function;
  function->parameters->erase(function->parameters->begin());  // It is the grid.
  find_types(program, device_index, *function->parameters);
  if (const auto bound =
          driver.function(device_index, build.handle, join({bound_prefix, spelling}), {})) {
    function->max_group_size = std::min(function->max_group_size, bound->required_group.count());
  }
  return function;
}

// This asks the driver only for a kernel that is there, since a failure sets HIP's last error.
std::optional<Function> find_on_cuda_or_hip(const ProgramState& program, DeviceIndex device_index,
                                            const Build& build, const std::string& spelling) {
  const auto signature = build.signatures.find(join({portable_prefix, spelling}));
  if (signature == build.signatures.end()) return std::nullopt;
  std::optional<Function> function =
      program.driver().function(device_index, build.handle, signature->first, {});
  if (function) function->parameters = signature->second;
  return function;
}

std::optional<Function> find_portable(ProgramState& program, DeviceIndex device_index,
                                      const Build& build, const std::string& name) {
  if (!program.source || !program.source->has_prelude()) return std::nullopt;
  const Survey& survey = program.source->survey();
  const bool is_opencl = program.driver().devices[device_index].backend == Backend::opencl;
  for (const std::string& spelling : spellings_of(survey, name)) {
    std::optional<Function> function =
        is_opencl ? find_on_opencl(program, device_index, build, spelling)
                  : find_on_cuda_or_hip(program, device_index, build, spelling);
    if (!function) continue;
    const KernelTraits traits = survey.traits_of(name);
    function->is_portable = true;
    function->ids = build.variant.ids;
    // Newer PoCLs report 0 for every kernel.
    if (traits.has_local_memory && function->local_memory == 0) function->local_memory = 1;
    function->needs_dynamic_local_memory = traits.has_dynamic_local_memory;
    function->takes_any_group =
        traits.is_guarded && !traits.has_dynamic_local_memory && function->local_memory == 0;
    return function;
  }
  return std::nullopt;
}

}  // namespace

Function find_function(ProgramState& program, DeviceIndex device_index, Needs needs,
                       const std::string& name) {
  Driver& driver = program.driver();
  const Build& build = program.modules[device_index].builds[needs.index()];
  std::optional<Function> function = find_portable(program, device_index, build, name);
  if (!function && !name.empty()) {
    const auto lowered = build.symbols.find(name);
    function = driver.function(device_index, build.handle,
                               lowered != build.symbols.end() ? lowered->second : name, {});
  }
  const Device& device = driver.devices[device_index];
  if (!function) {
    throw_misuse({"the program \"", program.options.name, "\" has no kernel \"", name, "\" on ",
                  device,
                  device.backend == Backend::opencl
                      ? ""
                      : "; a native one must be extern \"C\", or be in options.name_expressions"});
  }
  function->name = name;
  function->max_group_size =
      std::min({function->max_group_size, device.limits.group_size, Grid::largest_group});
  // 256 is a multiple of every vendor's warp size, and small enough to keep their cores occupied.
  function->default_group_size = std::min<std::size_t>(256, function->max_group_size);
  return std::move(*function);
}

}  // namespace gpushim::compute::detail
