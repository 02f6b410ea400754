// A type's code has these decimal digits, from the lowest: whether the parameter is a pointer, the
// ValueType's kind, its lane size, and two for its alignment. The size takes the rest.
#include "signatures.hpp"

#include <algorithm>
#include <charconv>

#include "failure.hpp"
#include "source/prelude.hpp"
#include "types.hpp"

namespace gpushim::compute::detail {
namespace {

constexpr std::uint64_t kind_place = 10;
constexpr std::uint64_t lane_place = 100;
constexpr std::uint64_t alignment_place = 1000;
constexpr std::uint64_t size_place = 100000;

static_assert(static_cast<int>(ValueType::Kind::integer) == 1 &&
              static_cast<int>(ValueType::Kind::floating) == 2 &&
              static_cast<int>(ValueType::Kind::structure) == 3);

// gc_lanes holds a code's kind and lane size. Void and incomplete types have the code 0.
constexpr const char* templates = R"(
template <typename gc_T> struct gc_lanes {
  enum { gc_code = __is_enum(gc_T) ? 10 + 100 * sizeof(gc_T) : 30 };
};
template <typename gc_T> struct gc_lanes<const gc_T> : gc_lanes<gc_T> {};
template <typename gc_T> struct gc_lanes<volatile gc_T> : gc_lanes<gc_T> {};
template <typename gc_T> struct gc_lanes<const volatile gc_T> : gc_lanes<gc_T> {};
#define gc_scalar(gc_T, gc_kind) \
  template <> struct gc_lanes<gc_T> { enum { gc_code = 10 * gc_kind + 100 * sizeof(gc_T) }; };
#define gc_integer(gc_T) gc_scalar(signed gc_T, 1) gc_scalar(unsigned gc_T, 1)
gc_scalar(bool, 1) gc_scalar(char, 1) gc_scalar(float, 2) gc_scalar(double, 2)
gc_integer(char) gc_integer(short) gc_integer(int) gc_integer(long) gc_integer(long long)

template <typename gc_T, typename = size_t> struct gc_type { static const GC_UINT64 gc_code = 0; };
template <typename gc_T> struct gc_type<gc_T, decltype(sizeof(gc_T))> {
  static const GC_UINT64 gc_code = 100000ull * sizeof(gc_T) +
      1000 * (alignof(gc_T) < 16 ? alignof(gc_T) : 16) + gc_lanes<gc_T>::gc_code;
};
template <> struct gc_type<void> { static const GC_UINT64 gc_code = 0; };
template <> struct gc_type<const void> : gc_type<void> {};
template <typename gc_T> struct gc_parameter : gc_type<gc_T> {};
template <typename gc_T> struct gc_parameter<gc_T*> {
  static const GC_UINT64 gc_code = gc_type<gc_T>::gc_code + 1;
};
template <typename gc_T> struct gc_parameter<gc_T&> : gc_parameter<gc_T*> {};

template <GC_UINT64... gc_values> struct gc_codes;
template <typename> struct gc_signature;
template <typename... gc_Types> struct gc_signature<void(gc_Types...)> {
  typedef gc_codes<gc_parameter<gc_Types>::gc_code...> gc_list;
};
#define gc_describe(gc_symbol, ...) \
  extern "C++" { __global__ void gc_symbol(gc_signature<__VA_ARGS__>::gc_list*) {} }
)";

ValueType type_from_code(std::uint64_t code) {
  const auto size = static_cast<std::uint32_t>(code / size_place);
  const auto lane_size = static_cast<std::uint8_t>(code % alignment_place / lane_place);
  return {size, static_cast<ValueType::Kind>(code % lane_place / kind_place), lane_size,
          static_cast<std::uint8_t>(lane_size == 0 ? 0 : size / lane_size)};
}

// Returns "unsigned int" for "uint4".
std::string lane_of(const std::string& vector) {
  const std::string lane = vector.substr(0, vector.size() - 1);
  if (lane == "char") return "signed char";
  return lane[0] == 'u' ? "unsigned " + lane.substr(1) : lane;
}

// Reads the numbers of a mangled gc_codes<1, 22>, which is "gc_codesIJLy1ELy22EEE".
std::vector<Parameter> parameters_in(std::string_view mangled) {
  std::vector<Parameter> parameters;
  for (std::size_t at = mangled.find("Ly");
       mangled.substr(std::min(at, mangled.size()), 2) == "Ly";) {
    std::uint64_t code = 0;
    const char* end = std::from_chars(&mangled[at + 2], mangled.data() + mangled.size(), code).ptr;
    at = static_cast<std::size_t>(end - mangled.data()) + 1;
    Parameter& parameter = parameters.emplace_back();
    parameter.kind = code % kind_place == 1 ? Parameter::Kind::buffer : Parameter::Kind::value;
    parameter.type = type_from_code(code);
    parameter.alignment = std::max<std::uint64_t>(1, code % size_place / alignment_place);
  }
  return parameters;
}

}  // namespace

std::string signature_templates(const Survey& survey) {
  std::string text = templates;
  for (const auto& [name, type] : builtin_types()) {
    const bool is_complex = name == "float2" || name == "double2";
    if (!is_portable_vector(type)) continue;
    if (!is_complex && !survey.may_use(name) && !survey.may_use("make_" + name)) continue;
    text += join({"template <> struct gc_lanes<", name, "> { typedef ", lane_of(name),
                  " gc_lane; enum { gc_count = ", type.lanes,
                  ", gc_code = gc_lanes<gc_lane>::gc_code }; };\n"});
  }
  return text;
}

Signatures read_signatures(std::string_view code) {
  constexpr std::string_view prefix = "gc_signature_";
  constexpr std::string_view list = "P8gc_codesI";
  Signatures signatures;
  for (std::size_t at = code.find(prefix); at != std::string_view::npos;
       at = code.find(prefix, at + 1)) {
    // A mangled name follows its length. In a namespace, an E ends it.
    const std::size_t digits = code.find_last_not_of("0123456789", at - 1) + 1;
    std::size_t end = code.find(list, at);
    if (digits == at || end == std::string_view::npos) continue;
    const std::string_view rest = code.substr(end + list.size());
    const auto has_length = [&](std::size_t length) {
      const std::string written = std::to_string(length);
      return written.size() <= at - digits &&
             code.substr(at - written.size(), written.size()) == written;
    };
    if (!has_length(end - at)) --end;
    if (!has_length(end - at)) continue;
    std::vector<Parameter> parameters = parameters_in(rest);
    if (parameters.empty()) continue;
    parameters.erase(parameters.begin());  // It stands for the grid.
    const std::string_view name = code.substr(at + prefix.size(), end - at - prefix.size());
    signatures.emplace(join({portable_prefix, name}), std::move(parameters));
  }
  return signatures;
}

}  // namespace gpushim::compute::detail
