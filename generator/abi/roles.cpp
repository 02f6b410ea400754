#include "abi/roles.hpp"

#include <bit>
#include <cctype>
#include <climits>

#include "abi/sizes.hpp"

namespace gpushim::gen {
namespace {

// Splits a name into upper-case words, and drops its digits: poolReserved_2 gives POOL, RESERVED.
Strings words_in(const std::string& name) {
  Strings words;
  unsigned char previous = '_';
  for (const unsigned char letter : name) {
    if (std::isalpha(letter) != 0) {
      if (std::isalpha(previous) == 0 || (std::islower(previous) != 0 && std::isupper(letter) != 0))
        words.emplace_back();
      words.back() += static_cast<char>(std::toupper(letter));
    }
    previous = letter;
  }
  return words;
}

bool ends_in_word(const std::string& name, const Strings& endings) {
  const Strings words = words_in(name);
  return !words.empty() && contains(endings, words.back());
}

bool is_named_as_reserved(const std::string& name) {
  return ends_in_word(name, {"RESERVED", "UNUSED", "PADDING", "PAD"});
}

// X_COUNT_2 is one of a series, so a sentinel's name cannot end in a digit.
bool is_named_as_sentinel(const std::string& name) {
  return ends_in_word(name, {"MAX", "LAST", "END", "COUNT", "NUM", "RANGE"}) &&
         !matches_any({"*[0-9]"}, name);
}

bool is_listed_as_reserved(const std::string& name, const AbiNames& names) {
  return std::ranges::any_of(names.reserved, [&](const std::string& glob) {
    return matches_any({upper(glob)}, upper(name));
  });
}

bool starts_with_words(const std::string& name, const Strings& stem) {
  const Strings words = words_in(name);
  return std::ranges::mismatch(stem, words).in1 == stem.end();
}

// Vendors fill space with integers and untyped pointers.
bool is_filler(const Index& index, const Type& type) {
  const Type* element = &index.resolve(type);
  for (int depth = 0; element->kind == Type::Kind::array && depth < deepest_type; ++depth)
    element = &index.resolve(element->target());
  if (element->kind == Type::Kind::pointer) return index.resolve(element->target()).name == "void";
  return element->kind == Type::Kind::named && integer_size(*element).has_value();
}

}  // namespace

bool is_reserved_field(const Index& index, const Field& field, const std::string& path,
                       const AbiNames& names) {
  if (matches_any(names.in_use, field.name) || matches_any(names.in_use, path)) return false;
  if (is_listed_as_reserved(field.name, names) || is_listed_as_reserved(path, names)) return true;
  if (!is_named_as_reserved(field.name) || !is_filler(index, field.type)) return false;
  // One number with a longer name, such as bytesReserved, is likely to be a measurement.
  return words_in(field.name).size() == 1 || field.bit_width.has_value() ||
         index.resolve(field.type).kind == Type::Kind::array;
}

bool is_version_macro(const Index& index, const std::string& name, const AbiNames& names) {
  const Strings words = words_in(name);
  if (matches_any(names.in_use, name)) return false;
  if (matches_any({"*_VER_MAJOR", "*_VER_MINOR", "*_VER_PATCH", "*_VER_BUILD"}, name)) return true;
  if (!contains(words, "VERSION") ||
      index.enumerators.contains(index.follow(name, index.api.views.front())))
    return false;
  const auto definition = index.macros.find(name);
  if (definition != index.macros.end() && matches_any({"*VERSION(*"}, definition->second->text))
    return true;  // It is made by a macro such as X_MAKE_VERSION(1, 0).
  const auto value = index.value_of(name);
  if (!value || words.size() <= 2 || words[1] == "VERSION" ||
      ends_in_word(name, {"MAJOR", "MINOR", "PATCH"}))
    return true;
  return std::ranges::none_of(index.macros, [&](const auto& macro) {
    const std::optional<std::int64_t> other = macro.second->value;
    return other && *other != *value && std::max(*other, *value) - 1 == std::min(*other, *value) &&
           starts_with_words(macro.first, {words.front()}) &&
           !contains(words_in(macro.first), "VERSION");
  });
}

EnumRoles::EnumRoles(const Index& index, const Type& enumeration, const AbiNames& names)
    : enumeration_(enumeration), names_(names), type_name_(index.name_of(enumeration)) {
  for (const Enumerator& entry : enumeration.enumerators) {
    if (std::has_single_bit(static_cast<std::uint64_t>(entry.value))) flags_ |= entry.value;
    // A value of INT_MAX is there only to fix the enumeration's size.
    if (entry.value != INT_MAX && !is_named_as_bound(entry))
      highest_ = std::max(highest_.value_or(entry.value), entry.value);
  }
}

// LIMIT_COUNT counts the limits, but LIMIT_THREAD_COUNT is one of them.
bool EnumRoles::is_named_as_bound(const Enumerator& entry) const {
  if (!is_named_as_sentinel(entry.name)) return false;
  Strings stem = words_in(entry.name);
  stem.pop_back();
  return starts_with_words(type_name_, stem) || starts_with_words(enumeration_.name, stem) ||
         std::ranges::all_of(enumeration_.enumerators, [&](const Enumerator& other) {
           return starts_with_words(other.name, stem);
         });
}

bool EnumRoles::is_sentinel(const Enumerator& entry) const {
  if (matches_any(names_.in_use, entry.name)) return false;
  if (matches_any(names_.sentinels, entry.name)) return true;
  if (!is_named_as_bound(entry) || !highest_ || entry.value < *highest_ ||
      (entry.value != *highest_ && entry.value - 1 != *highest_))
    return false;
  const Strings words = words_in(entry.name);
  // OP_MAX beside OP_MIN is an operation, and SEEK_END beside SEEK_START is a place.
  static const std::map<std::string, Strings> opposites{
      {"MAX", {"MIN"}}, {"LAST", {"FIRST"}}, {"END", {"BEGIN", "START", "SET"}}};
  const auto opposite = opposites.find(words.back());
  const auto is_opposite = [&](const Enumerator& other) {
    return words_in(other.name).size() == words.size() &&
           ends_in_word(other.name, opposite->second);
  };
  // A bound that repeats the highest value has no meaning of its own, whatever stands beside it.
  const bool is_one_of_a_pair = entry.value != *highest_ && opposite != opposites.end() &&
                                std::ranges::any_of(enumeration_.enumerators, is_opposite);
  return !is_one_of_a_pair;
}

bool EnumRoles::is_mask(const Enumerator& entry) const {
  return !matches_any(names_.in_use, entry.name) &&
         ends_in_word(entry.name, {"ALL", "MASK", "FLAGS"}) && (entry.value & ~flags_) == 0 &&
         std::popcount(static_cast<std::uint64_t>(entry.value)) > 1;
}

bool EnumRoles::is_placeholder(const Enumerator& entry, bool value_was_taken) const {
  if (matches_any(names_.in_use, entry.name)) return false;
  return is_listed_as_reserved(entry.name, names_) ||
         (is_named_as_reserved(entry.name) && value_was_taken);
}

}  // namespace gpushim::gen
