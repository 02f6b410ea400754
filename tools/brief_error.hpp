// What the commands say of a failed search, without --verbose.
#pragma once

#include <gpushim/loader.h>

#include <string>

namespace gpushim::tool {

// Whether a candidate of the search is a path, and not merely a name that was looked for.
bool is_path(const std::string& candidate);

// A short form of gpushim_error for a library that did not load: the files that were rejected, and
// what to do.
std::string brief_error(gpushim_library* library);

// Ends the text of a command that has printed a brief_error.
inline constexpr const char* verbose_hint = "\nAdd --verbose to see everything that was tried.\n";

}  // namespace gpushim::tool
