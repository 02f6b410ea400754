// Brings a new scan into a folder of bindings.
#pragma once

#include "base/files.hpp"
#include "model/api.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

struct Upgrade {
  std::map<std::string, Files> folders;  // The scan's binding, and those of the API's other majors.
  std::string report;
};

// `bindings` are those of the API that the folder has now. `earlier` are scans of other SDKs.
Upgrade upgrade(Api scanned, const Spec& spec, const std::vector<Api>& bindings,
                const std::vector<Api>& earlier);

}  // namespace gpushim::gen
