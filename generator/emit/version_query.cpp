// The function through which the runtime asks a library for its version.
#include <fmt/format.h>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* version_query = R"(
GPUSHIM_DETAIL_CALLS_OUT bool gpushim_{binding}_ask_version(void *function, gpushim_version_number &version) {{
  {number} value = 0{second};
  {take_status}reinterpret_cast<{pointer}>(function)({arguments});
  {if_answered}version = {{static_cast<int>({major}), static_cast<int>({minor})}};
  return {is_real};
}}
)";

}  // namespace

bool has_version_query(const Binding& binding) {
  const auto& query = binding.spec.library.version;
  return query && binding.find_function(query->function) != nullptr;
}

std::string emit_version_query(const Binding& binding) {
  if (!has_version_query(binding)) return "";
  const VersionQuery query = binding.spec.library.version.value_or(VersionQuery{});
  const Type& type = binding.find_function(query.function)->type;
  const bool packed = !query.major.empty();
  const auto is_pointer = [](const Parameter& parameter) {
    return parameter.type.kind == Type::Kind::pointer;
  };
  if (type.parameters.size() != (packed ? 1 : 2) ||
      !std::ranges::all_of(type.parameters, is_pointer)) {
    throw Error("{} does not give a version through {}", query.function,
                packed ? "one pointer" : "two pointers");
  }
  const bool has_status = declare(type.target(), "") == binding.spec.failure.status;
  return fmt::format(
      version_query, "binding"_a = binding.name(),
      "number"_a = declare(type.parameters.front().type.target(), ""),
      "second"_a = packed ? "" : ", second = 0",
      "take_status"_a = has_status ? "const auto status = " : "",
      "pointer"_a = declare(pointer_to(type), ""),
      "arguments"_a = packed ? "&value" : "&value, &second",
      "if_answered"_a = has_status ? "if (status == " + binding.spec.failure.success + ") " : "",
      "major"_a = packed ? query.major : "value",
      "minor"_a = packed ? (query.minor.empty() ? "0" : query.minor) : "second",
      "is_real"_a = has_status && query.stub_status
                        ? fmt::format("static_cast<int>(status) != {}", *query.stub_status)
                        : "true");
}

}  // namespace gpushim::gen
