#include "abi/compare_records.hpp"

#include <fmt/core.h>
#include <climits>

#include "abi/roles.hpp"
#include "abi/sizes.hpp"

namespace gpushim::gen {
namespace {

// A field of a record, or of a record that is defined inside it.
struct Leaf {
  std::string path;
  const Field* field = nullptr;
  std::int64_t begin = 0;  // In bits, from the start of the outermost record.
  std::optional<std::int64_t> end;
  bool is_reserved = false;
  // The unions around it, each with the member that holds it.
  std::vector<std::pair<const Type*, const Field*>> choices;
};

class Leaves {
 public:
  Leaves(const Index& index, const Type& record, const AbiNames& names) {
    add(index, record, names, {});
    for (std::size_t at = 0; at < all.size(); ++at) by_path_.emplace(all[at].path, at);
  }

  [[nodiscard]] const Leaf* find(const std::string& path) const {
    const auto found = by_path_.find(path);
    return found != by_path_.end() ? &all[found->second] : nullptr;
  }

  std::vector<Leaf> all;

 private:
  void add(const Index& index, const Type& record, const AbiNames& names, const Leaf& outer) {
    for (const Field& field : record.fields) {
      Leaf leaf = outer;
      leaf.path += field.name;
      leaf.field = &field;
      leaf.begin += field.bit_offset;
      if (record.kind == Type::Kind::union_) leaf.choices.emplace_back(&record, &field);
      if (!field.type.fields.empty()) {
        if (!field.name.empty()) leaf.path += ".";
        add(index, field.type, names, leaf);
      } else if (!field.name.empty()) {
        if (const auto size = size_of(index, field.type))
          leaf.end = leaf.begin + field.bit_width.value_or(*size * CHAR_BIT);
        leaf.is_reserved = is_reserved_field(index, field, leaf.path, names);
        all.push_back(std::move(leaf));
      }
    }
  }

  std::map<std::string, std::size_t> by_path_;
};

// Where a record can take a new field. Programs zero what is reserved, but leave anything in the
// gaps between fields, which a newer library would then read.
class FreeSpace {
 public:
  explicit FreeSpace(const Leaves& old_leaves) {
    std::set<std::pair<std::int64_t, std::int64_t>> spans;
    for (const Leaf& leaf : old_leaves.all) {
      if (leaf.is_reserved && leaf.end) spans.emplace(leaf.begin, *leaf.end);
    }
    for (const auto& [begin, end] : spans) {
      if (reserved_.empty() || reserved_.rbegin()->second < begin) reserved_.emplace(begin, end);
      reserved_.rbegin()->second = std::max(reserved_.rbegin()->second, end);
    }
  }

  // Notes a field of the new version that the old one has too.
  void keep(const Leaf& leaf) {
    for (const auto& [choice, member] : leaf.choices) {
      old_unions_.insert(choice);
      old_members_.insert(member);
    }
  }

  [[nodiscard]] bool holds(const Leaf& added) const {
    // An older program never selects a new member of a union.
    for (const auto& [choice, member] : added.choices) {
      if (old_unions_.contains(choice) && !old_members_.contains(member)) return true;
    }
    const auto next = reserved_.upper_bound(added.begin);
    return next != reserved_.begin() && added.end && *added.end <= std::prev(next)->second;
  }

 private:
  std::map<std::int64_t, std::int64_t> reserved_;  // Where each span begins and ends.
  std::set<const Type*> old_unions_;
  std::set<const Field*> old_members_;
};

std::string place(const Leaf& leaf) {
  return leaf.field->bit_width ? fmt::format("bit {}", leaf.begin)
                               : fmt::format("byte {}", leaf.begin / CHAR_BIT);
}

class RecordComparison {
 public:
  RecordComparison(const Versions& versions, const Type& before, const Type& after,
                   const AreAlike& are_alike)
      : old_(versions.before, before, versions.names),
        new_(versions.after, after, versions.names),
        are_alike_(are_alike),
        free_(old_) {
    for (const Leaf& leaf : new_.all) {
      if (old_.find(leaf.path) != nullptr) {
        free_.keep(leaf);
      } else if (!leaf.is_reserved) {
        added_at_.emplace(leaf.begin, &leaf);
      }
    }
  }

  void compare_old_fields(Difference& difference) {
    for (const Leaf& was : old_.all) {
      if (was.is_reserved) continue;
      const Leaf* is = new_.find(was.path);
      if (is == nullptr) {
        report_missing(was, difference);
      } else if (is->begin != was.begin) {
        difference.add(Impact::abi,
                       fmt::format("{} moves from {} to {}", was.path, place(was), place(*is)));
      } else if (!is_equal(was, *is)) {
        difference.add(Impact::abi, was.path + " has another type");
      }
    }
  }

  // Only the fields that begin before `checked_bits` need to be in free space.
  void compare_new_fields(std::int64_t checked_bits, Difference& difference) const {
    for (const Leaf& leaf : new_.all) {
      if (old_.find(leaf.path) != nullptr) continue;
      if (leaf.is_reserved || leaf.begin >= checked_bits || renamed_.contains(&leaf) ||
          free_.holds(leaf)) {
        difference.add(Impact::harmless, leaf.path + " is new");
      } else {
        difference.add(Impact::abi, leaf.path + " is new, in bytes that were not reserved");
      }
    }
  }

 private:
  [[nodiscard]] bool is_equal(const Leaf& was, const Leaf& is) const {
    return was.field->bit_width == is.field->bit_width &&
           are_alike_(was.field->type, is.field->type);
  }

  void report_missing(const Leaf& was, Difference& difference) {
    const auto [first, last] = added_at_.equal_range(was.begin);
    const auto same =
        std::find_if(first, last, [&](const auto& added) { return is_equal(was, *added.second); });
    if (same == last) {
      difference.add(Impact::abi, was.path + " is gone");
      return;
    }
    const Leaf& is = *same->second;
    renamed_.insert(&is);
    free_.keep(is);
    difference.add(Impact::source, fmt::format("{} is now called {}", was.path, is.path));
  }

  Leaves old_;
  Leaves new_;
  const AreAlike& are_alike_;
  FreeSpace free_;
  std::multimap<std::int64_t, const Leaf*> added_at_;
  std::set<const Leaf*> renamed_;
};

}  // namespace

Difference compare_records(const Versions& versions, const Type& before, const Type& after,
                           const AreAlike& are_alike, Growth growth) {
  Difference difference;
  const Layout was = before.layout.value_or(Layout{});
  const Layout is = after.layout.value_or(Layout{});
  const auto compare_measure = [&](const char* measure, std::int64_t from, std::int64_t to) {
    if (from == to) return;
    const bool fits = growth == Growth::has_room;
    difference.add(fits ? Impact::harmless : Impact::abi,
                   fmt::format("its {} goes from {} to {}{}", measure, from, to,
                               fits ? ", within a union's reserved bytes" : ""));
  };
  compare_measure("size", was.size, is.size);
  compare_measure("alignment", was.alignment, is.alignment);
  RecordComparison comparison(versions, before, after, are_alike);
  comparison.compare_old_fields(difference);
  // Once the record is known to break, its new fields are only listed.
  const bool is_settled = growth == Growth::has_room || difference.impact() == Impact::abi;
  comparison.compare_new_fields(is_settled ? 0 : was.size * CHAR_BIT, difference);
  return difference;
}

}  // namespace gpushim::gen
