// Comparing JSON with a sample from the release. Keys may be added, and none may go.
#pragma once

#include <nlohmann/json.hpp>

#include "support/process.hpp"

namespace gpushim::test {

using Json = nlohmann::json;

// The paths of the sample's keys that the other lacks, such as "/declarations/*/since".
Words lost_keys(const Json& sample, const Json& now);

// Each place where a value of the sample is gone or is another. Prose and times need only keep
// their type.
Words changed_values(const Json& sample, const Json& now);

}  // namespace gpushim::test
