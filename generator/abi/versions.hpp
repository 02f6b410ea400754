// The two versions of an API that are being compared.
#pragma once

#include "model/abi_names.hpp"
#include "model/index.hpp"

namespace gpushim::gen {

struct Versions {
  Index before;
  Index after;
  AbiNames names;
};

}  // namespace gpushim::gen
