#include "abi/compare_types.hpp"

#include <fmt/core.h>
#include <climits>

namespace gpushim::gen {
namespace {

// Returns the size in bytes of an integer or an enum, on a platform where long has 64 bits.
std::optional<std::int64_t> integer_size(const Type& type) {
  static const std::map<std::int64_t, Strings> names_by_size{
      {1, {"char", "*signed char", "*int8_t"}},
      {2, {"*short", "*int16_t"}},
      {4, {"int", "unsigned int", "*int32_t"}},
      {8, {"*long", "*int64_t", "size_t", "ssize_t", "ptrdiff_t", "*intptr_t"}}};
  if (type.kind == Type::Kind::enum_) return type.layout ? type.layout->size : 4;
  for (const auto& [size, names] : names_by_size) {
    if (matches_any(names, type.name)) return size;
  }
  return std::nullopt;
}

// Integers of one size are passed alike. Any other named type must keep its name.
bool are_passed_alike(const Type& before, const Type& after) {
  const auto old_size = integer_size(before);
  const auto new_size = integer_size(after);
  return old_size || new_size ? old_size == new_size : before.name == after.name;
}

bool is_reserved(const std::string& name, const AbiNames& names) {
  Strings globs{"*RESERVED*", "*UNUSED*", "*PADDING*",    "PAD",
                "PAD[0-9]",   "*[._]PAD", "*[._]PAD[0-9]"};
  std::ranges::transform(names.reserved, std::back_inserter(globs), upper);
  return matches_any(globs, upper(name));
}

// A sentinel is a count or a bound, so its value changes whenever its enumeration grows.
bool is_sentinel(const Type& enumeration, const Enumerator& entry, const AbiNames& names) {
  const bool ends_it =
      &entry == &enumeration.enumerators.back() ||
      std::ranges::max(enumeration.enumerators, {}, &Enumerator::value).value == entry.value;
  return (ends_it &&
          matches_any({"*MAX", "*LAST", "*_COUNT", "*END", "*RANGE"}, upper(entry.name))) ||
         matches_any(names.sentinels, entry.name);
}

Difference compare_enums(const Type& before, const Type& after, const AbiNames& names) {
  Difference difference;
  const auto find = [](const Type& type, const std::string& name) {
    const auto found = std::ranges::find(type.enumerators, name, &Enumerator::name);
    return found != type.enumerators.end() ? &*found : nullptr;
  };
  for (const Enumerator& entry : before.enumerators) {
    const Enumerator* now = find(after, entry.name);
    if (now == nullptr) {
      const bool was_never_used =
          is_reserved(entry.name, names) || is_sentinel(before, entry, names);
      difference.add(was_never_used ? Impact::harmless : Impact::source, entry.name + " is gone");
    } else if (now->value != entry.value) {
      const bool sentinel = is_sentinel(before, entry, names) && is_sentinel(after, *now, names);
      difference.add(sentinel || is_reserved(entry.name, names) ? Impact::harmless : Impact::abi,
                     fmt::format("{} goes from {} to {}", entry.name, entry.value, now->value));
    }
  }
  for (const Enumerator& entry : after.enumerators) {
    if (find(before, entry.name) == nullptr)
      difference.add(Impact::harmless, entry.name + " is new");
  }
  return difference;
}

// Lists a record's fields. A record that is defined inside it is replaced by its own fields.
void flatten(const Type& record, const std::string& prefix, std::int64_t base,
             std::vector<Field>& leaves) {
  for (const Field& field : record.fields) {
    const std::string path = prefix + field.name;
    if (!field.type.fields.empty()) {
      flatten(field.type, field.name.empty() ? path : path + ".", base + field.bit_offset, leaves);
    } else if (!field.name.empty()) {
      leaves.push_back({path, field.type, base + field.bit_offset, field.bit_width, 0, false});
    }
  }
}

std::string place(const Field& field) {
  return field.bit_width ? fmt::format("bit {}", field.bit_offset)
                         : fmt::format("byte {}", field.bit_offset / CHAR_BIT);
}

}  // namespace

void Difference::add(Impact severity, const std::string& detail) {
  details.insert(severity > impact    ? details.begin()
                 : severity == impact ? details.begin() + most_severe
                                      : details.end(),
                 detail);
  if (severity >= impact) most_severe = severity > impact ? 1 : most_severe + 1;
  impact = std::max(impact, severity);
}

Impact TypeComparer::compare_uses(const Type& before_use, const Type& after_use) {
  const Type& before = before_.resolve(before_use);
  const Type& after = after_.resolve(after_use);
  if (!in_progress_.emplace(&before, &after).second) return Impact::harmless;
  const auto is_number = [](const Type& type) {
    return type.kind == Type::Kind::named || type.kind == Type::Kind::enum_;
  };
  const auto is_void = [](const Index& index, const Type& type) {
    return index.resolve(type).name == "void";
  };
  Impact impact = Impact::abi;
  if (before.is_tag() && before.kind == after.kind) {
    impact = compare_tags(before, after);
  } else if (is_number(before) && is_number(after)) {
    impact = are_passed_alike(before, after) ? Impact::harmless : Impact::abi;
  } else if (before.kind != after.kind || before.length != after.length) {
    impact = Impact::abi;
  } else if (before.kind == Type::Kind::function) {
    impact = compare_functions(before, after);
  } else if (before.kind == Type::Kind::pointer &&
             (is_void(before_, before.target()) || is_void(after_, after.target()))) {
    impact = Impact::harmless;
  } else {
    impact = compare_uses(before.target(), after.target());
  }
  in_progress_.erase({&before, &after});
  return impact;
}

Impact TypeComparer::compare_functions(const Type& before, const Type& after) {
  if (before.parameters.size() != after.parameters.size() || before.variadic != after.variadic) {
    return Impact::abi;
  }
  Impact impact = compare_uses(before.target(), after.target());
  for (std::size_t index = 0; index < before.parameters.size(); ++index) {
    impact =
        std::max(impact, compare_uses(before.parameters[index].type, after.parameters[index].type));
  }
  return impact;
}

Impact TypeComparer::compare_tags(const Type& before, const Type& after) {
  const std::string name = before_.name_of(before);
  if (!before.layout || !after.layout || (!name.empty() && name == after_.name_of(after))) {
    return Impact::harmless;
  }
  return compare_definitions(before, after).impact;
}

Difference TypeComparer::compare_definitions(const Type& before, const Type& after) {
  const bool is_enum = before.kind == Type::Kind::enum_;
  if (is_enum != (after.kind == Type::Kind::enum_))
    return {Impact::abi, {"it is another kind of type"}, 1};
  return is_enum ? compare_enums(before, after, names_) : compare_records(before, after);
}

Difference TypeComparer::compare_records(const Type& before, const Type& after) {
  Difference difference;
  const Layout was = before.layout.value_or(Layout{});
  const Layout is = after.layout.value_or(Layout{});
  if (was.size != is.size)
    difference.add(Impact::abi, fmt::format("its size goes from {} to {}", was.size, is.size));
  if (was.alignment != is.alignment) {
    difference.add(Impact::abi,
                   fmt::format("its alignment goes from {} to {}", was.alignment, is.alignment));
  }
  std::vector<Field> old_fields;
  std::vector<Field> new_fields;
  flatten(before, "", 0, old_fields);
  flatten(after, "", 0, new_fields);
  const auto is_new = [&](const Field& field) {
    return std::ranges::count(old_fields, field.name, &Field::name) == 0;
  };
  for (const Field& field : old_fields) {
    if (is_reserved(field.name, names_)) continue;
    const auto is_equal = [&](const Field& other) {
      return other.bit_width == field.bit_width &&
             compare_uses(field.type, other.type) != Impact::abi;
    };
    const auto now = std::ranges::find(new_fields, field.name, &Field::name);
    const auto renamed = std::ranges::find_if(new_fields, [&](const Field& other) {
      return is_new(other) && !is_reserved(other.name, names_) &&
             other.bit_offset == field.bit_offset && is_equal(other);
    });
    if (now == new_fields.end() && renamed != new_fields.end()) {
      difference.add(Impact::source, fmt::format("{} is now called {}", field.name, renamed->name));
    } else if (now == new_fields.end()) {
      difference.add(Impact::abi, field.name + " is gone");
    } else if (now->bit_offset != field.bit_offset) {
      difference.add(Impact::abi,
                     fmt::format("{} moves from {} to {}", field.name, place(field), place(*now)));
    } else if (!is_equal(*now)) {
      difference.add(Impact::abi, field.name + " has another type");
    }
  }
  for (const Field& field : new_fields) {
    if (is_new(field)) difference.add(Impact::harmless, field.name + " is new");
  }
  return difference;
}

}  // namespace gpushim::gen
