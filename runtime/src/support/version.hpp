// Version numbers, alone and inside file names.
#pragma once

#include <gpushim/loader.h>

#include "vector.hpp"

namespace gpushim::detail {

// From "12.8" or "7.2.53211". A part that is not there is 0.
gpushim_version_number parse_version(const char* text);

inline bool is_older(gpushim_version_number first, gpushim_version_number second) {
  return first.major != second.major ? first.major < second.major : first.minor < second.minor;
}

// "7.2" and "7" are releases of "7", and "70" is not.
bool is_release_of(const char* version, const char* major);

// Digits compare as numbers, so "rocm-7.10" comes before "rocm-7.9".
void sort_highest_first(Strings& names);

}  // namespace gpushim::detail
