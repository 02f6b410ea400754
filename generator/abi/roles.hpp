// Tells the names that programs rely on from those that only hold a place, count or combine others.
// A name is never enough: its place in its type must agree, unless the spec lists it.
#pragma once

#include "model/abi_names.hpp"
#include "model/index.hpp"

namespace gpushim::gen {

// The path is the field's name, after those of the records that are defined around it: "res.pad".
bool is_reserved_field(const Index& index, const Field& field, const std::string& path,
                       const AbiNames& names);

// Whether the macro gives the version of the headers, as X_VERSION does and X_DEVICE_VERSION, one
// of a series of things to ask a device for, does not.
bool is_version_macro(const Index& index, const std::string& name, const AbiNames& names);

// The roles of the enumerators of one enumeration.
class EnumRoles {
 public:
  // The arguments must outlive it.
  EnumRoles(const Index& index, const Type& enumeration, const AbiNames& names);

  // A sentinel is a count or a bound, so its value changes whenever its enumeration grows.
  [[nodiscard]] bool is_sentinel(const Enumerator& entry) const;

  // Whether it is the union of several flags of this enumeration, and is named as one.
  [[nodiscard]] bool is_mask(const Enumerator& entry) const;

  // Whether it only kept a value free, given whether a new enumerator has now taken that value.
  [[nodiscard]] bool is_placeholder(const Enumerator& entry, bool value_was_taken) const;

 private:
  [[nodiscard]] bool is_named_as_bound(const Enumerator& entry) const;

  const Type& enumeration_;
  const AbiNames& names_;
  std::string type_name_;
  std::optional<std::int64_t> highest_;  // Of the enumerators that are not named as sentinels.
  std::int64_t flags_ = 0;               // The union of the values that have one bit.
};

}  // namespace gpushim::gen
