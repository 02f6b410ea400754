// In C, `struct outer { struct inner { int x; } first; };` also defines `struct inner` for the rest
// of the file. This gives such a type a declaration of its own, which means the same.
#pragma once

#include "model/api.hpp"

namespace gpushim::gen {

// Moves each nested definition that is mentioned anywhere else to just before the declaration that
// held it. A second call changes nothing.
Api with_shared_definitions_hoisted(Api api);

}  // namespace gpushim::gen
