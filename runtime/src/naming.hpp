// From a library's version to its file's names, and back.
#pragma once

#include "text.hpp"

namespace gpushim::detail {

// The names of each version in turn, then those that tell none.
List names_for(Arena& arena, const Places& places, List versions);

// The pattern, with the text in the place of the mark.
const char* filled(Arena& arena, const char* pattern, char mark, const char* text);

// "7.2.4" from "libx.so.7.2.4". Empty if the name does not tell.
const char* version_in(Arena& arena, const Places& places, const char* name);

}  // namespace gpushim::detail
