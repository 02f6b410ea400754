#include "build.hpp"

#include <algorithm>
#include <sstream>

#include "buffer.hpp"
#include "cache.hpp"
#include "cache_key.hpp"
#include "cache_migration.hpp"
#include "failure.hpp"
#include "type_probe.hpp"

namespace gpushim::compute::detail {
namespace {

bool is_opencl(const ProgramState& program) {
  return program.driver().devices.front().backend == Backend::opencl;
}

// If the cache is off or unusable, or the driver refuses its entry, this compiles the source.
Owned compile(Driver& driver, DeviceIndex device_index, Source source, Compiled& compiled) {
  const std::optional<Cache> cache =
      source.options.cache ? Cache::from_environment() : std::nullopt;
  const std::optional<std::string> toolchain =
      cache ? driver.toolchain(device_index) : std::nullopt;
  const std::optional<std::string> key = toolchain ? cache_key(*toolchain, source) : std::nullopt;
  if (!cache || !toolchain || !key) return driver.build(device_index, source, compiled);

  std::optional<Compiled> stored = cache->find(*key);
  if (const auto released = as_in_release_0_1(driver.devices[device_index].backend, source);
      released && !stored) {
    stored = cache->find(cache_key(*toolchain, *released).value_or(*key));
  }
  if (stored) {
    Owned module;
    ignoring_failure([&] { module = driver.load(device_index, source, stored->code); });
    compiled = std::move(*stored);
    if (module) return module;
  }
  compiled = {};
  source.will_be_cached = true;
  Owned module = driver.build(device_index, source, compiled);
  // A header may have been saved while the compiler ran.
  if (!compiled.code.empty() && cache_key(*toolchain, source) == key) cache->store(*key, compiled);
  return module;
}

const PortableSource& source_of(const ProgramState& program) {
  if (!program.source) throw std::logic_error("a program from compiled code has no source");
  return *program.source;
}

Build build_variant(const ProgramState& program, DeviceIndex device_index, const Variant& variant,
                    std::string& log) {
  Compiled compiled;
  Build build;
  build.variant = variant;
  build.handle =
      compile(program.driver(), device_index, source_of(program).for_compiler(variant), compiled);
  log = compiled.log;
  if (is_opencl(program)) return build;
  build.signatures = read_signatures(compiled.code);
  std::istringstream lines(compiled.lowered_names);
  for (const std::string& expression : program.options.name_expressions) {
    std::getline(lines, build.symbols[expression]);
  }
  return build;
}

// A header or a macro may define a name such as uint32_t where the survey cannot see it. So if the
// build fails, it is tried without the library's standard names.
Build build_beside_users_names(const ProgramState& program, DeviceIndex device_index,
                               Variant variant, std::string& log) {
  try {
    return build_variant(program, device_index, variant, log);
  } catch (const CompileError&) {
    const std::string text = source_of(program).for_compiler(variant).text;
    variant.has_standard_names = false;
    Build build;
    if (source_of(program).for_compiler(variant).text != text) {
      ignoring_failure([&] { build = build_variant(program, device_index, variant, log); });
    }
    if (!build.handle) throw;
    return build;
  }
}

void find_constants(const ProgramState& program, DeviceIndex device_index, Build& build) {
  for (const auto& [name, constant] : program.options.constants) {
    const std::size_t size = constant.bytes.size();
    build.constants.emplace(
        name, make_buffer({program.context, device_index},
                          program.driver().constant(device_index, build.handle, name, size), size));
  }
}

std::string offset_macros_of(const ProgramState& program, DeviceIndex device_index) {
  const Build& first = program.modules[device_index].builds[0];
  std::string macros;
  for (const std::string& symbol : program.driver().kernel_symbols(first.handle)) {
    if (symbol.rfind(portable_prefix, 0) != 0) continue;
    const std::optional<Function> function = program.driver().function(
        device_index, first.handle, symbol, hidden_parameters(program, first));
    if (function && function->parameters) macros += offset_macros(symbol, *function->parameters);
  }
  return macros;
}

Variant later_variant(const ProgramState& program, DeviceIndex device_index) {
  Variant variant = program.modules[device_index].builds[0].variant;
  variant.more_headers = source_of(program).replacements_for_headers();
  return variant;
}

// Adds the types to the module's, and returns whether that worked.
bool probe(ProgramState& program, DeviceIndex device_index,
           const std::vector<std::string>& expressions) {
  std::vector<ValueType> types;
  ignoring_failure([&] {
    Variant variant = later_variant(program, device_index);
    variant.probe = type_probe(expressions);
    std::string log;
    const Build build = build_variant(program, device_index, variant, log);
    types = run_type_probe(program.driver(), device_index, build.handle, expressions.size());
  });
  for (std::size_t index = 0; index < types.size(); ++index) {
    program.modules[device_index].probed_types[expressions[index]] = types[index];
  }
  return !types.empty();
}

}  // namespace

void build_first(ProgramState& program, DeviceIndex device_index) {
  Variant variant;
  // A second module would have variables of its own.
  if (!is_opencl(program) && source_of(program).survey().may_have_variables()) {
    variant.ids = Ids::both;
  }
  std::string log;
  Build& build = program.modules[device_index].builds[0];
  build = build_beside_users_names(program, device_index, variant, log);
  if (program.log.find(log) == std::string::npos) program.log += log;

  find_constants(program, device_index, build);
  if (build.constants.empty()) return;
  const Queue queue(Context(program.context), program.driver().devices[device_index]);
  for (const auto& [name, buffer] : build.constants) {
    buffer.write(queue, program.options.constants.at(name).bytes.data(), buffer.size());
  }
}

void build_for(ProgramState& program, DeviceIndex device_index, Needs needs) {
  const Build& first = program.modules[device_index].builds[0];
  Variant variant = later_variant(program, device_index);
  if (needs.folding) variant.ids = Ids::folded;
  if (needs.offsets) variant.offset_macros = offset_macros_of(program, device_index);
  std::string log;
  Build build = build_variant(program, device_index, variant, log);
  if (is_opencl(program)) {
    build.constants = first.constants;
  } else {
    find_constants(program, device_index, build);
  }
  program.modules[device_index].builds[needs.index()] = std::move(build);
}

void find_types(ProgramState& program, DeviceIndex device_index,
                std::vector<Parameter>& parameters) {
  Module& module = program.modules[device_index];
  std::vector<std::string> unknown;
  for (const Parameter& parameter : parameters) {
    const std::string expression = type_expression(parameter);
    if (!known_type(expression) && module.probed_types.emplace(expression, ValueType{}).second)
      unknown.push_back(expression);
  }
  // The probe fails to compile for an incomplete type, which must not cost the others their check.
  if (!unknown.empty() && !probe(program, device_index, unknown) && unknown.size() > 1) {
    for (const std::string& expression : unknown) probe(program, device_index, {expression});
  }
  for (Parameter& parameter : parameters) {
    const std::string expression = type_expression(parameter);
    const std::optional<ValueType> known = known_type(expression);
    parameter.type = known ? *known : module.probed_types.at(expression);
    // A structure's alignment is not known, but an Array has checked that of the host's type.
    parameter.alignment = parameter.type.lanes != 0 ? parameter.type.size : 1;
  }
}

HiddenParameters hidden_parameters(const ProgramState& program, const Build& build) {
  HiddenParameters hidden;
  hidden.has_local_memory = source_of(program).survey().may_use("GC_SHARED_DYNAMIC");
  for (const auto& [name, buffer] : build.constants) hidden.constants.push_back(buffer.native());
  return hidden;
}

}  // namespace gpushim::compute::detail
