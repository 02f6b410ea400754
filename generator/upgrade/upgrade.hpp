// Brings a new scan into a folder of bindings.
#pragma once

#include <functional>

#include "base/files.hpp"
#include "model/api.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

struct Upgrade {
  std::map<std::string, Files> folders;  // The scan's binding, and those of the API's other majors.
  std::string report;
};

// Throws if a binding's files must not be written.
using OutputCheck = std::function<void(const Files&, const Spec&)>;

// `bindings` are those of the API that the folder has now. `earlier` are scans of other SDKs.
Upgrade upgrade(Api scanned, const Spec& spec, const std::vector<Api>& bindings,
                const std::vector<Api>& earlier, const OutputCheck& check);

}  // namespace gpushim::gen
