// Headers to model. Nothing outside this folder sees libclang.
#pragma once

#include <filesystem>

#include "model/api.hpp"
#include "spec/spec.hpp"

namespace gpushim::gen {

Api scan(Spec spec, const std::filesystem::path& sdk);

}  // namespace gpushim::gen
