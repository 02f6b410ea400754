// Sizes and register classes that the model does not store, on a platform where long has 64 bits.
#pragma once

#include "model/index.hpp"

namespace gpushim::gen {

// Returns the size in bytes of a resolved type, if it is an integer or an enum.
std::optional<std::int64_t> integer_size(const Type& type);

// Returns the size in bytes of any type. It is unknown for most types of other libraries.
std::optional<std::int64_t> size_of(const Index& index, const Type& type);

// A small record that is passed by value goes in registers, and its fields decide which kind.
// Returns the positions of its 8-byte words that hold anything but floating-point numbers.
std::set<std::int64_t> integer_words(const Index& index, const Type& record);

}  // namespace gpushim::gen
