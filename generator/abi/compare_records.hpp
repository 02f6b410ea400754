// How two versions of a struct or union differ.
#pragma once

#include <functional>

#include "abi/difference.hpp"
#include "abi/versions.hpp"

namespace gpushim::gen {

// Whether the old and the new type of a field hold the same bytes.
using AreAlike = std::function<bool(const Type&, const Type&)>;

// A record may change its size and gain fields if a union always reserves room for it.
enum class Growth : bool { breaks, has_room };

Difference compare_records(const Versions& versions, const Type& before, const Type& after,
                           const AreAlike& are_alike, Growth growth);

}  // namespace gpushim::gen
