#include "abi/sizes.hpp"

#include <climits>

namespace gpushim::gen {
namespace {

constexpr std::int64_t word_size = 8;

// AArch64 passes up to four doubles in registers. No platform passes more.
constexpr std::int64_t largest_in_registers = 4 * word_size;

std::optional<std::int64_t> floating_size(const Type& type) {
  static const std::map<std::string, std::int64_t> sizes{
      {"_Float16", 2}, {"float", 4}, {"double", 8}, {"long double", 16}};
  const auto found = sizes.find(type.name);
  return found != sizes.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::int64_t> element_size(const Type& type) {
  if (type.layout) return type.layout->size;
  if (type.kind == Type::Kind::pointer) return word_size;
  if (type.kind == Type::Kind::vector) return type.length;
  if (type.name == bool_type) return 1;
  const auto size = integer_size(type);
  return size ? size : floating_size(type);
}

}  // namespace

std::optional<std::int64_t> integer_size(const Type& type) {
  static const std::map<std::int64_t, Strings> names_by_size{
      {1, {"char", "*signed char", "*int8_t"}},
      {2, {"*short", "*int16_t"}},
      {4, {"int", "unsigned int", "*int32_t"}},
      {8, {"*long", "*int64_t", "size_t", "ssize_t", "ptrdiff_t", "*intptr_t"}}};
  if (type.kind == Type::Kind::enum_) return type.layout ? type.layout->size : 4;
  if (type.kind != Type::Kind::named) return std::nullopt;
  for (const auto& [size, names] : names_by_size) {
    if (matches_any(names, type.name)) return size;
  }
  return std::nullopt;
}

std::optional<std::int64_t> size_of(const Index& index, const Type& type) {
  // The limits matter only for a damaged api.json, whose arrays may be circular or absurd.
  constexpr std::int64_t largest = INT_MAX;
  std::int64_t count = 1;
  const Type* element = &index.resolve(type);
  for (int depth = 0; element->kind == Type::Kind::array; ++depth) {
    const std::int64_t length = element->length.value_or(0);
    if (depth > deepest_type || length > largest || count * length > largest) return std::nullopt;
    count *= length;
    element = &index.resolve(element->target());
  }
  const auto size = element_size(*element);
  if (!size || *size < 0 || *size > largest) return std::nullopt;
  return count * *size;
}

std::set<std::int64_t> integer_words(const Index& index, const Type& record) {
  std::set<std::int64_t> words;
  if (size_of(index, record).value_or(0) > largest_in_registers) return words;
  using Part = std::pair<const Type*, std::int64_t>;  // A type, and its offset in the record.
  std::set<Part> seen;
  for (std::vector<Part> pending{{&record, 0}}; !pending.empty();) {
    const Type& type = index.resolve(*pending.back().first);
    const std::int64_t offset = pending.back().second;
    pending.pop_back();
    if (offset < 0 || offset >= largest_in_registers || !seen.emplace(&type, offset).second)
      continue;
    for (const Field& field : type.fields)
      pending.emplace_back(&field.type, offset + field.bit_offset / CHAR_BIT);
    if (type.kind == Type::Kind::array) {
      const std::int64_t stride = size_of(index, type.target()).value_or(0);
      const std::int64_t count = std::min(type.length.value_or(0), largest_in_registers);
      for (std::int64_t item = 0; item < count; ++item)
        pending.emplace_back(&type.target(), offset + item * stride);
    } else if (type.fields.empty() && type.kind != Type::Kind::vector && !floating_size(type)) {
      words.insert(offset / word_size);
    }
  }
  return words;
}

}  // namespace gpushim::gen
