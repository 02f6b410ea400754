// Catch2 exits with 4 for a skip, but before 3.7 it also exits with 4 for four failures. This
// main() always exits with 1 for a failure.
#include <catch2/catch_session.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>

namespace {

constexpr int skipped_status = 4;

Catch::Counts cases;

struct Counter : Catch::EventListenerBase {
  using EventListenerBase::EventListenerBase;
  void testRunEnded(const Catch::TestRunStats& run) override { cases = run.totals.testCases; }
};

}  // namespace

CATCH_REGISTER_LISTENER(Counter)

int main(int argc, char** argv) {
  Catch::Session session;
  // QuickTests.cmake picks tests by these tags.
  session.configData().filenamesAsTags = true;
  const int status = session.run(argc, argv);
  if (cases.failed == 0 && cases.passed == 0 && cases.skipped != 0) return skipped_status;
  return status == 0 ? 0 : 1;
}
