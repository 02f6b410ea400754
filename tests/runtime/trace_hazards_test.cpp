// The tracer must not hurt its host, whatever the host does with descriptors, signals, processes
// and plugins.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>
#include <nlohmann/json.hpp>

#include "runtime/steps.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/target.hpp"
#include "support/trace_lines.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

// Runs scenes in a folder of their own, with a fake driver.
class TracedHost {
 public:
  // In the command, `scene NAME` runs that scene of programs/trace_hazards.cpp.
  Result shell(const std::string& command) const {
    const std::string scene = R"(scene() { timeout 60 "$0" "$1"; }; )";
    return run(
        {"bash", "-o", "pipefail", "-c", scene + command, target().programs / "trace_hazards"},
        settings_, scratch.path());
  }

  // Runs a scene of programs/traced_plugin_host.cpp, which gets two copies of the plugin.
  Result with_plugins(const std::string& scene, const std::string& setting) const {
    const Words plugins{scratch / "first.so", scratch / "second.so"};
    for (const std::string& plugin : plugins) {
      fs::copy_file(target().library(target().programs / "traced_plugin.so"),
                    target().library(plugin), fs::copy_options::skip_existing);
    }
    return target().run(Words{target().programs / "traced_plugin_host", scene} + plugins,
                        settings_ + Words{setting}, scratch.path());
  }

  // The calls in a trace file, without their results. A JSON file must be valid.
  Words calls(const std::string& name) const {
    const std::string log = read(scratch / name);
    Words found;
    if (name.ends_with(".json")) {
      for (const auto& event : nlohmann::json::parse(log)) {
        if (event.at("ph") == "X") found.push_back(event.at("args").at("call"));
      }
    } else {
      for (const std::string& call : traced_calls(log))
        found.push_back(call.substr(0, call.find(" = ")));
    }
    return found;
  }

  Scratch scratch;

 private:
  // The sanitizers would take a crash for a finding.
  Words settings_{"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1"),
                  "ASAN_OPTIONS=handle_segv=0:detect_leaks=0",
                  "TSAN_OPTIONS=handle_segv=0:report_signal_unsafe=0:die_after_fork=0",
                  "UBSAN_OPTIONS=handle_segv=0"};
};

const Words first_and_second_call{"cuInit(Flags=0x1)", "cuInit(Flags=0x2)"};

// Opens a pipe whose reader has gone as descriptor 5.
const std::string with_broken_pipe = "mkfifo pipe; exec 4<>pipe 5>pipe 4<&-; ";

constexpr int status_after(int signal) { return 128 + signal; }

}  // namespace

TEST_CASE("a host that reuses the tracer's descriptor keeps its data, and the trace goes on") {
  const std::string log = GENERATE("log", "log.json");
  const TracedHost host;
  CHECK(host.shell("GPUSHIM_TRACE_FILE=" + log + " scene reuse").status == 0);
  CHECK(read(host.scratch / "data").empty());
  CHECK(host.calls(log) == first_and_second_call);
}

TEST_CASE("a file that takes the place of stderr gets no trace") {
  const TracedHost host;
  CHECK(host.shell("GPUSHIM_TRACE=1 scene reuse-stderr 2>log").status == 0);
  CHECK(read(host.scratch / "data").empty());
  CHECK(host.calls("log") == Words{"cuInit(Flags=0x1)"});
}

TEST_CASE("a pipe without a reader raises no SIGPIPE, from a trace or from a warning") {
  const std::string setting =
      GENERATE("GPUSHIM_TRACE=1", "GPUSHIM_TRACE=wrong", "GPUSHIM_TRACE_FILE=/nowhere/log",
               "GPUSHIM_TRACE_FILE=/dev/stderr");
  CHECK(TracedHost().shell(with_broken_pipe + setting + " scene once 2>&5").status == 0);
}

TEST_CASE("a named pipe whose reader leaves neither kills nor blocks the host") {
  const Result result = TracedHost().shell(
      "mkfifo pipe; timeout 60 head -n 1 pipe & GPUSHIM_TRACE_FILE=pipe scene often");
  CHECK(result.status == 0);
  CHECK_THAT(result.out, ContainsSubstring("cuInit(Flags=0)"));
}

TEST_CASE("a host that blocks SIGPIPE finds only its own pending") {
  CHECK(lines_of(TracedHost().shell(with_broken_pipe + "GPUSHIM_TRACE=1 scene pending 2>&5").out) ==
        Words{"pending after a call: 0", "pending after raising it and a call: 1"});
}

TEST_CASE("a slow reader of a pipe gets every line") {
  CHECK(TracedHost().shell("GPUSHIM_TRACE=1 scene often 2>&1 | (sleep 0.3; wc -l)").out ==
        "5000\n");
}

TEST_CASE("the host's signals arrive while the tracer waits for a full pipe") {
  CHECK(TracedHost().shell("mkfifo pipe; GPUSHIM_TRACE=1 scene alarm 2<>pipe").status == 0);
}

TEST_CASE("a limit on a file's size raises no SIGXFSZ, and leaves the JSON valid") {
  const std::string log = GENERATE("log", "log.json");
  const TracedHost host;
  CHECK(host.shell("GPUSHIM_TRACE_FILE=" + log + " scene size-limit").status == 0);
  CHECK(host.calls(log).size() > 10);
}

TEST_CASE("a file that the host has open for appending is not emptied") {
  const std::string command =
      GENERATE("/dev/stderr scene once 2>>log", "/dev/stdout scene once >>log",
               "/dev/fd/7 scene once 7>>log", "log scene once >>log");
  const TracedHost host;
  host.shell("echo earlier >log; GPUSHIM_TRACE_FILE=" + command);
  CHECK(host.calls("log") == Words{"broken: earlier", "cuInit(Flags=0)"});
}

TEST_CASE("a second run empties the file, but a program that starts during a run appends") {
  const std::string log = GENERATE("log", "log.json");
  const TracedHost host;
  host.shell("export GPUSHIM_TRACE_FILE=" + log + "; scene once; scene program");
  CHECK(host.calls(log) == Words{"cuInit(Flags=0x1)", "cuInit(Flags=0)", "cuInit(Flags=0x2)"});
}

TEST_CASE("the JSON is whole when children outlive the first process") {
  const TracedHost host;
  // cat waits for the children too.
  host.shell("GPUSHIM_TRACE_FILE=log.json scene daemon | cat");
  // After one call, the parent makes 2,000 and each of two children makes 4,000.
  CHECK(host.calls("log.json").size() == 1 + 2000 + (2 * 4000));
}

TEST_CASE("the JSON is valid after SIGKILL, and after an exit while threads call") {
  const std::string scene = GENERATE("killed", "exit");
  const TracedHost host;
  host.shell("GPUSHIM_TRACE_FILE=log.json scene " + scene);
  CHECK(host.calls("log.json").at(0) == "cuInit(Flags=0)");
}

TEST_CASE("half an event from a killed process is removed by the next event") {
  const TracedHost host;
  host.shell("GPUSHIM_TRACE_FILE=log.json scene half");
  CHECK(host.calls("log.json") == first_and_second_call);
}

TEST_CASE("JSON in a named pipe is ended at exit") {
  const TracedHost host;
  host.shell(
      "mkfifo pipe.json; GPUSHIM_TRACE_FILE=pipe.json scene once & "
      "timeout 60 cat pipe.json >log.json");
  CHECK(host.calls("log.json") == Words{"cuInit(Flags=0)"});
}

TEST_CASE("a signal handler can make traced calls in the middle of others") {
  const TracedHost host;
  const Result result = host.shell("GPUSHIM_TRACE_FILE=log.json scene timer");
  CHECK(host.calls("log.json").size() == std::stoul(result.out));
}

TEST_CASE("before its first call, a traced host finds the default action for a crash") {
  CHECK(TracedHost().shell("GPUSHIM_TRACE=1 scene action").out == "default action\n");
}

TEST_CASE("a host that saved the tracer's handler can put it back or call it") {
  const std::string scene = GENERATE("put-back", "chain");
  const Result result = TracedHost().shell("GPUSHIM_TRACE=1 scene " + scene);
  CHECK(result.status == status_after(SIGSEGV));
  CHECK(result.out == (scene == "chain" ? "the host's handler finished\n" : ""));
  CHECK_THAT(result.err, ContainsSubstring("was running at SIGSEGV"));
}

TEST_CASE("a host's own crash handler runs with its mask and flags, and is not taken for a crash") {
  const TracedHost host;
  const std::string untraced = host.with_plugins("recover", "GPUSHIM_TRACE=0").out;
  REQUIRE_THAT(untraced, ContainsSubstring("SIGUSR1 blocked: 1"));
  CHECK(host.with_plugins("recover", "GPUSHIM_TRACE_FILE=log.json").out == untraced);
  // The call between these two never returned.
  CHECK(host.calls("log.json").size() == 2);
}

TEST_CASE("a traced call with strings and results is no cancellation point") {
  const TracedHost host;
  CHECK(host.shell("GPUSHIM_TRACE_FILE=log.json scene cancelled").out == "went on\n");
  CHECK(host.calls("log.json").size() == 2);
}

TEST_CASE("a traced call fits in 4 KB of stack") {
  skip_on_musl("has no makecontext, with which the test measures the stack");
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(NDEBUG)
  skip("a sanitizer or a debug build makes every frame larger");
#endif
  const std::string log = GENERATE("log", "log.json");
  const TracedHost host;
  CHECK(std::stoi(host.shell("GPUSHIM_TRACE_FILE=" + log + " scene stack").out) <= 4096);
  CHECK(host.calls(log).at(0) ==
        "cuEventElapsedTime_v2(pMilliseconds=→1.5e-20, hStart=NULL, hEnd=NULL)");
}

TEST_CASE(
    "the tracer has no thread-local variable, whose first use would enter the dynamic linker") {
  CHECK_THAT(succeed({"readelf", "--wide", "--symbols", target().archives / "libgpushim_trace.a"}),
             ContainsSubstring("gpushim_detail_tracer") && !ContainsSubstring(" TLS "));
}

TEST_CASE("a plugin with the tracer unloads, whether tracing is on or off", "[cross]") {
  skip_on_musl("never unloads a plugin");
  const std::string setting = GENERATE("GPUSHIM_TRACE=0", "GPUSHIM_TRACE=1");
  CHECK(TracedHost().with_plugins("unload", setting).out == "unloaded\n");
}

TEST_CASE("plugins that are unloaded oldest first leave no handler behind", "[cross]") {
  skip_on_musl("never unloads a plugin");
  CHECK(TracedHost().with_plugins("oldest-first", "GPUSHIM_TRACE=1").out == "default action\n");
}

TEST_CASE("a plugin that is loaded again appends to its trace", "[cross]") {
  skip_on_musl("never unloads a plugin");
  const std::string log = GENERATE("log", "log.json");
  const TracedHost host;
  host.with_plugins("reload", "GPUSHIM_TRACE_FILE=" + log);
  CHECK(host.calls(log).size() == 20);
}

TEST_CASE("twenty loads of a plugin leave at most one descriptor open") {
  skip_on_musl("never unloads a plugin");
  CHECK(std::stoi(TracedHost().with_plugins("descriptors", "GPUSHIM_TRACE_FILE=log").out) <= 1);
}

TEST_CASE("two plugins can write one JSON file at once", "[cross]") {
  const TracedHost host;
  host.with_plugins("together", "GPUSHIM_TRACE_FILE=log.json");
  CHECK(host.calls("log.json").size() == std::size_t{2} * 2000);
}

TEST_CASE("a plugin reports the call that crashed a host without a handler", "[cross]") {
  CHECK_THAT(TracedHost().with_plugins("fault", "GPUSHIM_TRACE=1").err,
             ContainsSubstring("userData=NULL) was running at "));
}

}  // namespace gpushim::test
