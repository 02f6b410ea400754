// What only a library with majors, siblings or a companion needs.
#pragma once

#include "judge.hpp"

namespace gpushim::detail {

struct Family {
  // Whether the name or the file tells an accepted major. If not, it rejects the candidate.
  bool (*accepts_major)(Judge& judge, const char* path, const char* soname);

  // Once a library has been accepted.
  void (*settle)(Judge& judge, const char* path);

  // Pairs: the folder of a loaded sibling, and a name to try there.
  List (*beside_siblings)(Judge& judge, List names);
};

}  // namespace gpushim::detail
