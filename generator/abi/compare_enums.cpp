#include "abi/compare_enums.hpp"

#include <fmt/core.h>
#include <bit>

#include "abi/roles.hpp"

namespace gpushim::gen {
namespace {

std::map<std::string, const Enumerator*> enumerators_by_name(const Type& enumeration) {
  std::map<std::string, const Enumerator*> entries;
  for (const Enumerator& entry : enumeration.enumerators) entries.emplace(entry.name, &entry);
  return entries;
}

class EnumComparison {
 public:
  EnumComparison(const Versions& versions, const Type& before, const Type& after)
      : old_roles_(versions.before, before, versions.names),
        new_roles_(versions.after, after, versions.names) {
    const auto old_entries = enumerators_by_name(before);
    for (const Enumerator& entry : after.enumerators) {
      if (old_entries.contains(entry.name)) continue;
      added_.push_back(entry.name);
      added_values_.insert(entry.value);
      if (std::has_single_bit(static_cast<std::uint64_t>(entry.value))) added_flags_ |= entry.value;
    }
  }

  [[nodiscard]] const Strings& added() const { return added_; }

  [[nodiscard]] bool may_go(const Enumerator& was) const {
    return old_roles_.is_sentinel(was) ||
           old_roles_.is_placeholder(was, added_values_.contains(was.value));
  }

  [[nodiscard]] bool may_move(const Enumerator& was, const Enumerator& is) const {
    // A HANDLE_UNUSED that makes way for a new enumerator may be a real status. UNUSED_2 is not.
    const bool is_numbered = matches_any({"*[0-9]"}, was.name);
    const bool gains_only_new_flags =
        (was.value & ~is.value) == 0 && (is.value & ~was.value & ~added_flags_) == 0;
    return (old_roles_.is_sentinel(was) && new_roles_.is_sentinel(is)) ||
           old_roles_.is_placeholder(was, is_numbered && added_values_.contains(was.value)) ||
           (old_roles_.is_mask(was) && gains_only_new_flags);
  }

 private:
  EnumRoles old_roles_;
  EnumRoles new_roles_;
  Strings added_;
  std::set<std::int64_t> added_values_;
  std::int64_t added_flags_ = 0;
};

}  // namespace

Difference compare_enums(const Versions& versions, const Type& before, const Type& after) {
  Difference difference;
  const std::int64_t old_size = before.layout.value_or(Layout{}).size;
  const std::int64_t new_size = after.layout.value_or(Layout{}).size;
  if (old_size != new_size)
    difference.add(Impact::abi, fmt::format("its size goes from {} to {}", old_size, new_size));
  const EnumComparison comparison(versions, before, after);
  const auto new_entries = enumerators_by_name(after);
  for (const Enumerator& was : before.enumerators) {
    const auto now = new_entries.find(was.name);
    if (now == new_entries.end()) {
      if (versions.after.value_of(was.name)) continue;
      difference.add(comparison.may_go(was) ? Impact::harmless : Impact::source,
                     was.name + " is gone");
    } else if (const Enumerator& is = *now->second; is.value != was.value) {
      difference.add(comparison.may_move(was, is) ? Impact::harmless : Impact::abi,
                     fmt::format("{} goes from {} to {}", was.name, was.value, is.value));
    }
  }
  for (const std::string& name : comparison.added())
    difference.add(Impact::harmless, name + " is new");
  return difference;
}

}  // namespace gpushim::gen
