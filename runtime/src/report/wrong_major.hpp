// The message for a library of a major that the binding does not accept.
#pragma once

#include <gpushim/detail/description.hpp>

#include "../support/arena.hpp"

namespace gpushim::detail {

// How messages call one version of the library: "a CUDA 12.4 driver", or "NVRTC 12".
const char* version_phrase(Arena& arena, const Description& description, const char* version);

const char* wrong_major_message(Arena& arena, const Description& description, const char* version);

}  // namespace gpushim::detail
