#include "outcomes.hpp"

#include "../os/os.hpp"
#include "../support/atomic.hpp"

namespace gpushim::detail {

struct KeptExplanation {
  const KeptExplanation* earlier = nullptr;
  Explanation explanation{};
  Arena memory;
};

namespace {

constexpr Explanation no_memory{
    "gpushim: out of memory. The next call searches again.", GPUSHIM_OUT_OF_MEMORY, {}};
constexpr Explanation no_descriptors{
    "gpushim: out of file descriptors. Close some files, or raise the limit (ulimit -n). The next "
    "call searches again.",
    GPUSHIM_OUT_OF_DESCRIPTORS,
    {}};
constexpr Explanation forked{
    "gpushim: this process was forked while another thread was loading a library, which may "
    "be half built here. Call gpushim_load before starting threads that fork, or exec.",
    GPUSHIM_FORKED,
    {}};
constexpr Explanation not_ready{
    "gpushim: the library is still being loaded by this thread", GPUSHIM_NOT_TRIED, {}};

constexpr Outcome explained_by(const Explanation& explanation) {
  Outcome outcome;
  outcome.cause = explanation.cause;
  outcome.fixed_explanation = &explanation;
  return outcome;
}

// With no arena, it was memory that ran out.
const Outcome& outcome_of_shortage(const Arena* arena) {
  const bool lacks_descriptors = arena != nullptr && arena->shortage() == Shortage::descriptors;
  return fixed_outcome(lacks_descriptors ? GPUSHIM_OUT_OF_DESCRIPTORS : GPUSHIM_OUT_OF_MEMORY);
}

bool are_equal(Span<Rejection> first, Span<Rejection> second) {
  if (first.end() - first.begin() != second.end() - second.begin()) return false;
  const Rejection* other = second.begin();
  for (const Rejection& rejection : first) {
    if (!equal(rejection.candidate, other->candidate) || !equal(rejection.reason, other->reason))
      return false;
    ++other;
  }
  return true;
}

bool are_equal(const Outcome& first, const Outcome& second) {
  return first.cause == second.cause && first.settings == second.settings &&
         first.source.exports.handle == second.source.exports.handle &&
         equal(first.how, second.how) && are_equal(first.rejections, second.rejections);
}

}  // namespace

const Outcome& fixed_outcome(gpushim_cause cause) {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays)
  static constexpr Outcome outcomes[] = {explained_by(no_memory), explained_by(no_descriptors),
                                         explained_by(forked), explained_by(not_ready)};
  for (const Outcome& outcome : outcomes) {
    if (outcome.cause == cause) return outcome;
  }
  std::abort();
}

const Outcome& keep_outcome(gpushim_library& library, KeptOutcome* found) {
  if (found == nullptr || found->memory.exhausted()) {
    const Outcome& shortage = outcome_of_shortage(found != nullptr ? &found->memory : nullptr);
    destroy(found);
    return shortage;
  }
  const Outcome& kept = push_unless_present(library.outcomes, found, [&](const KeptOutcome& known) {
                          return are_equal(known.outcome, found->outcome);
                        })->outcome;
  // The explanation also lists files that the search did not try, and those may have changed.
  store_release<const Explanation>(kept.explanation, nullptr);
  return kept;
}

const Explanation& explanation_of(gpushim_library& library, const Outcome& failed) {
  if (failed.fixed_explanation != nullptr) return *failed.fixed_explanation;
  if (const Explanation* known = load_acquire(failed.explanation)) return *known;
  const os::SavedErrno saved;
  const os::NoCancellation no_cancellation;
  auto* made = create<KeptExplanation>();
  if (made != nullptr)
    made->explanation = explain_failed_search(made->memory, *library.description, failed);
  if (made == nullptr || made->memory.exhausted()) {
    const Outcome& shortage = outcome_of_shortage(made != nullptr ? &made->memory : nullptr);
    destroy(made);
    return *shortage.fixed_explanation;
  }
  const Explanation& kept =
      push_unless_present(library.explanations, made, [&](const KeptExplanation& known) {
        return equal(known.explanation.text, made->explanation.text);
      })->explanation;
  store_release(failed.explanation, &kept);
  return kept;
}

}  // namespace gpushim::detail
