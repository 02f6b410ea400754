// The message for a search that found no library.
#pragma once

#include "../search/outcome.hpp"

namespace gpushim::detail {

struct Explanation {
  const char* text;
  gpushim_cause cause;
  Span<Rejection> rejections;
};

// It also looks for the API's libraries under names that the search did not try, such as those of
// other majors, but loads none. The strings belong to the arena or to the outcome.
Explanation explain_failed_search(Arena& arena, const Description& description,
                                  const Outcome& failed);

}  // namespace gpushim::detail
