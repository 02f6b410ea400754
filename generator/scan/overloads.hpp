// A call that meant a C++ overload which we leave out could reach the C function by a conversion.
// Declaring the overload as deleted makes that call an error.
#pragma once

#include "scan/findings.hpp"
#include "scan/types.hpp"

namespace gpushim::gen {

class LostOverloads {
 public:
  // Takes any declaration that is left out, and remembers it if it is a function or a template.
  void note(CXCursor cursor, const Place& place, TypeReader& types);

  // Adds those that overload a function which is bound.
  void add_to(Findings& findings) const;

 private:
  Findings noted_;
};

}  // namespace gpushim::gen
