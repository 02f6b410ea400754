#include "abi/compare_types.hpp"

#include "abi/compare_enums.hpp"
#include "abi/sizes.hpp"

namespace gpushim::gen {
namespace {

// Integers of one size are passed alike. Any other named type must keep its name.
bool are_passed_alike(const Type& before, const Type& after) {
  const auto old_size = integer_size(before);
  const auto new_size = integer_size(after);
  return old_size || new_size ? old_size == new_size : before.name == after.name;
}

bool is_number(const Type& type) {
  return type.kind == Type::Kind::named || type.kind == Type::Kind::enum_;
}

bool points_to_void(const Index& index, const Type& type) {
  return type.kind == Type::Kind::pointer && index.resolve(type.target()).name == "void";
}

}  // namespace

void TypeComparer::report_separately(const Type& before, const Type& after) {
  verdicts_.emplace(Pair{&before, &after}, Impact::harmless);
}

Impact TypeComparer::compare_uses(const Type& before, const Type& after) {
  const Pair pair{&versions_.before.resolve(before), &versions_.after.resolve(after)};
  if (const auto known = verdicts_.find(pair); known != verdicts_.end()) {
    consulted_.insert(pair);
    return known->second;
  }
  // Only a chain of hundreds of renamed types is this deep. It must not overflow the stack.
  constexpr int deepest_comparison = 1000;
  if (depth_ == deepest_comparison) return Impact::abi;

  verdicts_.emplace(pair, Impact::harmless);
  const std::size_t first_inner = in_order_.size();
  ++depth_;
  const Impact impact = compare_resolved(*pair.first, *pair.second);
  --depth_;
  verdicts_[pair] = impact;
  if (impact != Impact::abi) {
    in_order_.push_back(pair);
  } else if (consulted_.contains(pair)) {
    // The types that lead back to this one were judged on the assumption that it was harmless.
    for (; in_order_.size() > first_inner; in_order_.pop_back()) verdicts_.erase(in_order_.back());
  }
  return impact;
}

Impact TypeComparer::compare_resolved(const Type& before, const Type& after) {
  if (before.is_tag() && before.kind == after.kind) {
    const bool is_opaque = !before.layout || !after.layout;
    return is_opaque ? Impact::harmless : compare_definitions(before, after).impact();
  }
  if (is_number(before) && is_number(after))
    return are_passed_alike(before, after) ? Impact::harmless : Impact::abi;
  if (before.kind != after.kind || before.length != after.length) return Impact::abi;
  if (before.kind == Type::Kind::function) return compare_functions(before, after);
  if (points_to_void(versions_.before, before) || points_to_void(versions_.after, after))
    return Impact::harmless;
  return compare_uses(before.target(), after.target());
}

Impact TypeComparer::compare_functions(const Type& before, const Type& after) {
  if (before.parameters.size() != after.parameters.size() || before.variadic != after.variadic) {
    return Impact::abi;
  }
  Impact impact = compare_passed(before.target(), after.target());
  for (std::size_t index = 0; index < before.parameters.size(); ++index) {
    impact = std::max(impact,
                      compare_passed(before.parameters[index].type, after.parameters[index].type));
  }
  return impact;
}

// A record may keep its layout and still change registers, if a reserved int becomes a float.
Impact TypeComparer::compare_passed(const Type& before, const Type& after) {
  const Type& was = versions_.before.resolve(before);
  const Type& is = versions_.after.resolve(after);
  const bool keeps_its_size = !was.fields.empty() && !is.fields.empty() &&
                              size_of(versions_.before, was) == size_of(versions_.after, is);
  if (keeps_its_size && integer_words(versions_.before, was) != integer_words(versions_.after, is))
    return Impact::abi;
  return compare_uses(before, after);
}

Difference TypeComparer::compare_definitions(const Type& before, const Type& after, Growth growth) {
  const bool is_enum = before.kind == Type::Kind::enum_;
  if (is_enum != (after.kind == Type::Kind::enum_)) {
    Difference difference;
    difference.add(Impact::abi, "it is another kind of type");
    return difference;
  }
  if (is_enum) return compare_enums(versions_, before, after);
  const auto are_alike = [this](const Type& was, const Type& is) {
    return compare_uses(was, is) != Impact::abi;
  };
  return compare_records(versions_, before, after, are_alike, growth);
}

}  // namespace gpushim::gen
