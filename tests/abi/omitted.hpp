#pragma once

#include "support/inventory.hpp"
#include "support/subject.hpp"

namespace gpushim::test {

// What goes with the headers that the spec leaves out: their macros, and the C library's headers
// that they include.
Names names_in_omitted_headers(const Subject& subject);

// What comes from the headers of the bindings that it uses, whose own tests compare those.
Names names_in_used_headers(const Subject& subject);

}  // namespace gpushim::test
