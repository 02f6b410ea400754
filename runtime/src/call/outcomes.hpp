// Keeps the outcomes of searches, and their explanations. None is ever freed, because the program
// may hold its text, so a search that ends like an earlier one gets that one's.
#pragma once

#include "../report/failed_search.hpp"
#include "../search/outcome.hpp"

namespace gpushim::detail {

// An outcome with the memory that holds its strings.
struct KeptOutcome {
  const KeptOutcome* earlier = nullptr;
  Outcome outcome;
  Arena memory;
};

// Takes over the result of a search. It is null if there was no memory for it.
const Outcome& keep_outcome(gpushim_library& library, KeptOutcome* found);

// For a cause that leaves no search to describe: a shortage, a fork, or a call too early.
const Outcome& fixed_outcome(gpushim_cause cause);

const Explanation& explanation_of(gpushim_library& library, const Outcome& failed);

}  // namespace gpushim::detail
