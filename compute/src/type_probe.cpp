// The probe writes a built-in type's position in builtin_types(). For a structure, it writes the
// number of those types plus the structure's size.
#include "type_probe.hpp"

#include "failure.hpp"
#include "types.hpp"

namespace gpushim::compute::detail {

std::string type_expression(const Parameter& parameter) {
  const std::string& name = parameter.type_name;
  if (parameter.kind != Parameter::Kind::buffer || name.empty()) return name;
  if (name.back() == '*') return name.substr(0, name.find_last_not_of(' ', name.size() - 2) + 1);
  return name.rfind("image", 0) == 0 ? "" : "__typeof__(*(" + name + ")0)";
}

std::optional<ValueType> known_type(std::string_view expression) {
  if (expression.empty() || expression == "void" || expression == "sampler_t") return ValueType{};
  // The host has no half, so any two bytes may be one.
  if (expression == "half" || expression == "gc_half")
    return ValueType{2, ValueType::Kind::structure, 0, 0};
  if (expression == "gc_layout") return value_type_of<ArrayLayout>();
  const auto found = builtin_types().find(expression);
  if (found == builtin_types().end()) return std::nullopt;
  return found->second;
}

std::string type_probe(const std::vector<std::string>& expressions) {
  std::string text = "\n#define gc_number(gc_T) gc_doubles(gc_T)";
  std::string doubles;
  std::size_t position = 0;
  for (const auto& [name, type] : builtin_types()) {
    (name.rfind("double", 0) == 0 ? doubles : text) +=
        join({" __builtin_types_compatible_p(gc_T, ", name, ") ? ", position++, " :"});
  }
  text += join({" ", position, " + sizeof(gc_T)\n#ifdef cl_khr_fp64\n#define gc_doubles(gc_T)",
                doubles, "\n#else\n#define gc_doubles(gc_T)\n#endif\n__kernel void ",
                type_probe_name, "(__global ulong* gc_out) {\n"});
  for (const std::string& expression : expressions) {
    text += join({"  *gc_out++ = gc_number(", expression, ");\n"});
  }
  return text + "}\n";
}

std::vector<ValueType> run_type_probe(Driver& driver, DeviceIndex device_index, const Owned& build,
                                      std::size_t count) {
  std::vector<std::uint64_t> numbers(count);
  const std::size_t size = count * sizeof(std::uint64_t);
  const NativeQueue queue = driver.create_queue(device_index);
  const MemoryLocation out{device_index, driver.allocate(device_index, size), 0};
  void* native = out.allocation.get();
  std::array<const void*, 2> addresses{nullptr, static_cast<const void*>(&native)};
  std::array<ArgumentInfo, 2> infos{{{}, {ArgumentInfo::Kind::buffer, sizeof native, {}}}};
  const std::optional<Function> probe = driver.function(device_index, build, type_probe_name, {});
  if (!probe) return std::vector<ValueType>(count);
  driver.launch(queue, *probe, Range{1}, {addresses.data(), infos.data(), infos.size(), 0});
  driver.read(queue, numbers.data(), out, size, Blocking::yes);

  const auto& builtin = builtin_types();
  std::vector<ValueType> types;
  types.reserve(count);
  for (const std::uint64_t number : numbers) {
    types.push_back(number < builtin.size()
                        ? std::next(builtin.begin(), static_cast<int>(number))->second
                        : ValueType{static_cast<std::uint32_t>(number - builtin.size()),
                                    ValueType::Kind::structure, 0, 0});
  }
  return types;
}

}  // namespace gpushim::compute::detail
