// Catch2's own exit status counts failures, so CTest could not tell four of them from a skip.
#include <catch2/catch_session.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>

namespace {

constexpr int skipped_status = 77;

Catch::Counts cases;

struct Counter : Catch::EventListenerBase {
  using EventListenerBase::EventListenerBase;
  void testRunEnded(const Catch::TestRunStats& run) override { cases = run.totals.testCases; }
};

}  // namespace

CATCH_REGISTER_LISTENER(Counter)

int main(int argc, char** argv) {
  const int status = Catch::Session().run(argc, argv);
  if (cases.failed == 0 && cases.passed == 0 && cases.skipped != 0) return skipped_status;
  return status == 0 ? 0 : 1;
}
