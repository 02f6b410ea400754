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
{calls}  {if_answered}version = {{static_cast<int>({major}), static_cast<int>({minor})}};
  return {is_real};
}}
)";

// The arguments of each call. The last one gives the status.
Strings arguments_of(const VersionQuery& query, const Type& type) {
  const bool packed = !query.major.empty();
  const bool selects = !query.selectors.empty();
  const auto is_pointer = [](const Parameter& parameter) {
    return parameter.type.kind == Type::Kind::pointer;
  };
  if (type.parameters.size() != (packed ? 1 : 2) ||
      !std::all_of(type.parameters.begin() + (selects ? 1 : 0), type.parameters.end(),
                   is_pointer)) {
    throw Error("{} does not give a version through {}", query.function,
                packed    ? "one pointer"
                : selects ? "a selector and a pointer"
                          : "two pointers");
  }
  if (selects) return {query.selectors.back() + ", &second", query.selectors.front() + ", &value"};
  return {packed ? "&value" : "&value, &second"};
}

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
  const bool has_status = declare(type.target(), "") == binding.spec.failure.status;
  const Strings arguments = arguments_of(query, type);
  std::string calls;
  for (const std::string& list : arguments) {
    calls += fmt::format("  {}reinterpret_cast<{}>(function)({});\n",
                         has_status && &list == &arguments.back() ? "const auto status = " : "",
                         declare(pointer_to(type), ""), list);
  }
  return fmt::format(
      version_query, "binding"_a = binding.name(),
      "number"_a = declare(type.parameters.back().type.target(), ""),
      "second"_a = packed ? "" : ", second = 0", "calls"_a = calls,
      "if_answered"_a = has_status ? "if (status == " + binding.spec.failure.success + ") " : "",
      "major"_a = packed ? query.major : "value",
      "minor"_a = packed ? (query.minor.empty() ? "0" : query.minor) : "second",
      "is_real"_a = has_status && query.stub_status
                        ? fmt::format("static_cast<int>(status) != {}", *query.stub_status)
                        : "true");
}

}  // namespace gpushim::gen
