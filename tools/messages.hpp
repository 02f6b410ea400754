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

// NAME=value, quoted if a POSIX shell needs that. The quotes would be part of the value in cmd.
std::string assignment(const std::string& variable, const std::string& value);

// "NAME (code)".
std::string code_text(const char* name, int code);

// The error's message, without the line of this program that a gpushim::Error names.
std::string describe(const std::exception& error);

}  // namespace gpushim::tool
