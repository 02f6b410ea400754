// Random C declarations for the property test.
#pragma once

#include <set>
#include <string>

namespace gpushim::test {

struct RandomHeader {
  std::string text;
  std::set<std::string> names;  // Of all that it declares at the top level.
};

// A seed always gives the same result, with any standard library.
RandomHeader random_header(unsigned seed, int count);

}  // namespace gpushim::test
