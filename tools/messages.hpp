// Wording that the commands and the backends share.
#pragma once

#include <gpushim/loader.h>

#include <exception>
#include <string>
#include <vector>

namespace gpushim::tool {

std::string joined(const std::vector<std::string>& pieces, const char* separator);

// The name, or words that stand in for an empty one. AMD's runtime has no name for a GPU that is
// newer than its tables.
std::string device_label(const std::string& name);
std::vector<std::string> device_labels(std::vector<std::string> names);

// "12.4", or "" if the library does not tell.
std::string version_text(gpushim_version_number version);

// NAME=value, quoted if a shell needs that.
std::string assignment(const std::string& variable, const std::string& value);

// "NAME (code)".
std::string code_text(const char* name, int code);

// The error's message, without the line of this program that a gpushim::Error names.
std::string describe(const std::exception& error);

// Whether a candidate of the search is a path, and not merely a name that was looked for.
bool is_path(const std::string& candidate);

// A short form of gpushim_error for a library that did not load: the files that were rejected, and
// what to do.
std::string brief_error(gpushim_library* library);

// Ends the text of a command that has printed a brief_error.
inline constexpr const char* verbose_hint = "\nAdd --verbose to see everything that was tried.\n";

}  // namespace gpushim::tool
