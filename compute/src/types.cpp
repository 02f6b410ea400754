#include "types.hpp"

#include <algorithm>

#include "failure.hpp"

namespace gpushim::compute::detail {
namespace {

using Kind = ValueType::Kind;

// A structure's members are not known, so it agrees with anything. An integer may be the packed
// lanes of a vector, as a uint32_t is for a uchar4.
bool lanes_agree(const ValueType& one, const ValueType& other) {
  if (one.kind == Kind::structure || other.kind == Kind::structure) return true;
  return one.kind == other.kind &&
         (one.lane_size == other.lane_size ||
          (one.kind == Kind::integer && (one.is_vector() || other.is_vector())));
}

}  // namespace

const std::map<std::string, ValueType, std::less<>>& builtin_types() {
  // Never destroyed, because a static object may launch a kernel as it goes.
  static const auto* const types = [] {
    auto* all = new std::map<std::string, ValueType, std::less<>>;
    const auto add = [&](const std::string& name, Kind kind, std::uint8_t size) {
      all->emplace(name, ValueType{size, kind, size, 1});
      for (const std::uint8_t lanes : std::array<std::uint8_t, 5>{2, 3, 4, 8, 16}) {
        const unsigned stored = lanes == 3 ? 4 : lanes;
        all->emplace(join({name, lanes}), ValueType{size * stored, kind, size, lanes});
      }
    };
    std::uint8_t size = 1;
    for (const std::string name : {"char", "short", "int", "long"}) {
      add(name, Kind::integer, size);
      add("u" + name, Kind::integer, size);
      size *= 2;
    }
    add("float", Kind::floating, 4);
    add("double", Kind::floating, 8);
    return all;
  }();
  return *types;
}

std::string describe(const ValueType& type) {
  if (type.kind == Kind::structure) return join({"a structure of ", type.size, " bytes"});
  const char* number = type.lane_size == 4 ? "float" : type.lane_size == 8 ? "double" : "real";
  const std::string lane =
      type.kind == Kind::floating ? number : join({"int", type.lane_size * 8, "_t"});
  return type.is_vector()
             ? join({"a vector of ", type.lanes, " ", lane, " in ", type.size, " bytes"})
             : lane;
}

bool can_pass_as(const ValueType& given, const ValueType& wanted) {
  return given.size == wanted.size && lanes_agree(given, wanted);
}

bool can_read_as(const ValueType& given, const ValueType& wanted) {
  // Untyped memory and plain bytes can hold anything.
  if (given.size <= 1 || wanted.size <= 1) return true;
  return lanes_agree(given, wanted) &&
         std::max(given.size, wanted.size) % std::min(given.size, wanted.size) == 0;
}

}  // namespace gpushim::compute::detail
