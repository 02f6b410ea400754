// The ABI probe: one program, compiled against the vendor's header and against ours, that prints
// what the compiler makes of every declaration.
#pragma once

#include "support/subject.hpp"

namespace gpushim::test {

std::string probe_source(const Subject& subject);

// The lines that the two builds do not share, and any that shows the model to have a wrong type.
// The compiler is a command from compiler(), with the view's options.
Words probe_differences(const Subject& subject, const Words& compiler);

// Requires no differences in any of the subject's views, in C and in C++. For another target,
// in the default view alone.
void check_probe_in_every_view(const Subject& subject);

}  // namespace gpushim::test
