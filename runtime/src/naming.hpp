// From a library's version to its file's names, and back.
#pragma once

#include "text.hpp"

namespace gpushim::detail {

// The names of each version in turn, then those that tell none.
void add_names(const Places& places, List versions, Text& names);

// The pattern, with `major` for # and `minor` for %.
void add_filled(const char* pattern, const char* major, const char* minor, Text& text);

// "7.2.4" from "libx.so.7.2.4". Nothing if the name does not tell.
void add_version_in(const Places& places, const char* name, Text& version);

}  // namespace gpushim::detail
