#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>
#include <nlohmann/json.hpp>
#include <set>

#include "support/answers.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/target.hpp"
#include "support/trace_lines.hpp"

namespace gpushim::test {

using namespace answers;

namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::Matches;

// How many calls the scene "values" of programs/traced.cpp makes, and how many threads the scene
// "threads" starts.
constexpr std::size_t calls_in_values = 9;
constexpr std::size_t traced_threads = 8;
// A .json log starts with one event that is not a call.
constexpr std::size_t metadata_events = 1;

class Tracing {
 public:
  Result run(const Words& scene, const Words& settings) const {
    // The sanitizers would take a crash for a finding.
    const Words quiet{"ASAN_OPTIONS=handle_segv=0:detect_leaks=0",
                      "TSAN_OPTIONS=handle_segv=0:report_signal_unsafe=0",
                      "UBSAN_OPTIONS=handle_segv=0"};
    return target().run(Words{target().programs / "traced"} + scene,
                        Words{"GPUSHIM_CUDA_PATH=" + driver_} + quiet + settings);
  }

  // Returns the scene's log. It goes through a file, because there the text is the same on every
  // target.
  std::string log(const Words& scene, const Words& settings = {},
                  const std::string& name = "log") const {
    run(scene, settings + Words{"GPUSHIM_TRACE_FILE=" + scratch / name});
    return read(scratch / name);
  }

  Scratch scratch;

 private:
  std::string driver_ = fake_library(scratch / "libcuda.so.1");
};

Words names_in(const Words& calls) {
  Words names;
  for (const std::string& call : calls) names.push_back(call.substr(0, call.find('(')));
  return names;
}

}  // namespace

TEST_CASE("a traced call shows names, enumerators, strings, what was written, and the result",
          "[cross]") {
  const Tracing tracing;
  const Words calls = traced_calls(tracing.log({"values"}));
  REQUIRE(calls.size() == calls_in_values);
  CHECK(calls[0] == "cuMemAlloc_v2(dptr=→0x7f3a00000000, bytesize=1024) = CUDA_SUCCESS");
  CHECK_THAT(
      calls[1],
      Matches(R"(cuMemAlloc_v2\(dptr=0x[0-9a-f]+, bytesize=1025\) = CUDA_ERROR_OUT_OF_MEMORY)"));
  CHECK(calls[2] == "cuDriverGetVersion(driverVersion=→12040) = CUDA_SUCCESS");
  CHECK_THAT(calls[3],
             Catch::Matchers::EndsWith(
                 "attrib=CU_DEVICE_ATTRIBUTE_WARP_SIZE, dev=-1) = CUDA_ERROR_NOT_SUPPORTED"));
  CHECK(calls[4] ==
        "cuEventElapsedTime_v2(pMilliseconds=→0.25, hStart=NULL, hEnd=NULL) = CUDA_SUCCESS");
  const std::string get = "cuModuleGetFunction(hfunc=NULL, hmod=NULL, name=";
  CHECK(calls[5] == get + R"("a\"b\\\n\xff") = CUDA_SUCCESS)");
  CHECK(calls[6] == get + '"' + std::string(80, 'x') + "\"...) = CUDA_SUCCESS");
  CHECK(calls[7] == get + "NULL) = CUDA_SUCCESS");
  CHECK(calls[8] == "cuInit(Flags=0) = " + reached("cuInit"));
}

TEST_CASE("a kernel's list of arguments is not shown as something that the launch wrote") {
  CHECK_THAT(traced_calls(Tracing().log({"launch"})).at(0),
             Matches(R"(cuLaunchKernel.*, kernelParams=0x[0-9a-f]+, extra=NULL\) = CUDA_SUCCESS)"));
}

TEST_CASE("tracing is off unless asked for, goes to stderr, and leaves results and errno alone",
          "[cross]") {
  const Tracing tracing;
  for (const std::string mode : {"", "0", "1"}) {
    const Result result = tracing.run({"values"}, {"GPUSHIM_TRACE=" + mode});
    CHECK(lines_of(result.out) == Words{"errno kept: " + yes, "cuInit: " + reached("cuInit")});
    CHECK(lines_of(result.err).size() == (mode == "1" ? calls_in_values : 0));
  }
  CHECK(tracing.run({"values"}, {"GPUSHIM_TRACE=yes"}).err ==
        "gpushim: GPUSHIM_TRACE is \"yes\", and must be 0, 1 or errors. Not tracing.\n");
  CHECK_THAT(
      tracing.run({"values"}, {"GPUSHIM_TRACE_FILE=/nowhere/log"}).err,
      ContainsSubstring("/nowhere/log: No such file") && ContainsSubstring("cuInit(Flags=0)"));
}

TEST_CASE("the log can be narrowed to failures, and by globs", "[cross]") {
  const Tracing tracing;
  const auto names = [&](const std::string& setting) {
    return names_in(traced_calls(tracing.log({"values"}, {setting})));
  };
  CHECK(names("GPUSHIM_TRACE=errors") == Words{"cuMemAlloc_v2", "cuDeviceGetAttribute", "cuInit"});
  CHECK(names("GPUSHIM_TRACE_FILTER=cuMemAlloc,cu?nit") ==
        Words{"cuMemAlloc_v2", "cuMemAlloc_v2", "cuInit"});
  CHECK(names("GPUSHIM_TRACE_FILTER=cuD*, -*Version") == Words{"cuDeviceGetAttribute"});
  CHECK(names("GPUSHIM_TRACE_FILTER=-cuM*,-cuD*") == Words{"cuEventElapsedTime_v2", "cuInit"});
}

TEST_CASE("a plain name in the filter covers nvJitLink's symbol for a minor version") {
  const Result result = target().run(
      {target().programs / "overridden"},
      no_libraries() + Words{"GPUSHIM_TRACE=1", "GPUSHIM_TRACE_FILTER=nvJitLinkComplete"});
  CHECK_THAT(result.err, Matches(R"(__nvJitLinkComplete_13_\d+\(.*\n)"));
}

TEST_CASE("a pointer that cannot be read is shown as an address", "[aarch64]") {
  const Words calls = traced_calls(Tracing().log({"unreadable"}));
  REQUIRE(calls.size() == 2);
  CHECK_THAT(
      calls[0],
      Matches(R"(cuModuleGetFunction\(hfunc=(0x[0-9a-f]+), hmod=NULL, name=\1\) = CUDA_SUCCESS)"));
  CHECK_THAT(calls[1], ContainsSubstring("name=\"xx\"...)"));
}

TEST_CASE("lines from threads do not interleave, and each names its thread", "[cross]") {
  const std::string log = Tracing().log({"threads", "500"});
  const Words calls = traced_calls(log);
  CHECK(calls.size() == traced_threads * 500);
  CHECK(std::set(calls.begin(), calls.end()) ==
        std::set<std::string>{"cuStreamSynchronize(hStream=NULL) = " +
                              reached("cuStreamSynchronize")});
  std::map<std::string, int> by_thread;
  for (const std::string& line : lines_of(log)) ++by_thread[line.substr(line.rfind(' '))];
  CHECK(by_thread.size() > 1);
  for (const auto& thread : by_thread) CHECK(thread.second % 500 == 0);
}

TEST_CASE("after a crash the log ends with the call that was running, and the signal is the same",
          "[cross]") {
  const std::string scene = GENERATE("fault", "abort");
  const Tracing tracing;
  CHECK(tracing.run({scene}, {"GPUSHIM_TRACE=1"}).status == tracing.run({scene}, {}).status);
  const Words calls = traced_calls(tracing.log({scene}));
  REQUIRE(names_in(calls) == Words{"cuInit", "cuLaunchHostFunc"});
  CHECK_THAT(calls[1], ContainsSubstring("userData=NULL) was running at "));
  CHECK(nlohmann::json::parse(tracing.log({scene}, {}, "log.json"))
            .back()
            .at("args")
            .contains("crash"));
}

TEST_CASE("an exception passes through a traced call, and calls outside main are logged",
          "[cross]") {
  const Tracing tracing;
  CHECK(tracing.run({"throw"}, {"GPUSHIM_TRACE=1"}).out == "caught\n");
  CHECK(traced_calls(tracing.log({"throw"}, {"OUTSIDE_MAIN=1"})) ==
        Words{"cuInit(Flags=0x1) = " + reached("cuInit"), "cuInit(Flags=0) = " + reached("cuInit"),
              "cuInit(Flags=0x2) = " + reached("cuInit")});
}

TEST_CASE("a .json file is whole, in Chrome's trace format, and has what the text has", "[cross]") {
  const Tracing tracing;
  const auto events =
      nlohmann::json::parse(tracing.log({"values"}, {"OUTSIDE_MAIN=1"}, "log.json"));
  constexpr std::size_t calls_outside_main = 2;
  REQUIRE(events.size() == metadata_events + calls_in_values + calls_outside_main);
  CHECK(events[0].at("ph") == "M");
  const auto& event = events[7];
  CHECK(event.at("name") == "cuModuleGetFunction");
  CHECK(event.at("ph") == "X");
  CHECK(event.at("ts") >= events[6].at("ts").get<double>() + events[6].at("dur").get<double>());
  CHECK(event.at("tid").is_number());
  CHECK(event.at("args").at("call").get<std::string>() + " = CUDA_SUCCESS" ==
        traced_calls(tracing.log({"values"})).at(5));
  CHECK(nlohmann::json::parse(tracing.log({"threads", "100"}, {}, "log.json")).size() ==
        metadata_events + (traced_threads * 100));
}

TEST_CASE("a forked child's calls go into the same file, under its own process", "[aarch64]") {
  const auto events = nlohmann::json::parse(Tracing().log({"forked"}, {}, "log.json"));
  // The parent calls, then the child, and then the parent again.
  REQUIRE(events.size() == metadata_events + 3);
  CHECK(events[1].at("pid") == events[3].at("pid"));
  CHECK(events[2].at("pid") != events[1].at("pid"));
  CHECK(events[2].at("tid") != events[1].at("tid"));
}

TEST_CASE("the tracer's write does not end a thread that has been asked to cancel") {
  const Result result = Tracing().run({"cancelled"}, {"GPUSHIM_TRACE=1"});
  CHECK(result.out == "went on\n");
  CHECK(traced_calls(result.err).size() == 2);
}

TEST_CASE("memory stays bounded over ten million traced calls", "[slow]") {
  const Tracing tracing;
  const auto peak_kibibytes = [&](const char* count) {
    return std::stol(tracing.run({"many", count}, {"GPUSHIM_TRACE_FILE=/dev/null"}).out);
  };
  CHECK(peak_kibibytes("10000000") < peak_kibibytes("1000") + 1024);
}

TEST_CASE("overrides from C nest, restore in any order, follow forwarders, and are traced",
          "[cross]") {
  const Result result =
      target().run({target().programs / "overridden"}, no_libraries() + Words{"GPUSHIM_TRACE=1"});
  const auto no_device_plus = [](int amount) {
    return std::to_string(std::stoi(no_device) + amount);
  };
  const Words expected{
      "add_one: " + no_device_plus(1), "add_one and add_ten: " + no_device_plus(1 + 10),
      "add_ten: " + no_device_plus(10), "none: " + no_device, "nvJitLinkComplete: " + success};
  CHECK(lines_of(result.out) == expected);
  // CUDA_ERROR_INVALID_DEVICE follows CUDA_ERROR_NO_DEVICE, so it is the result with add_one.
  CHECK_THAT(result.err, ContainsSubstring("bytesize=0) = CUDA_ERROR_INVALID_DEVICE") &&
                             ContainsSubstring("(handle=NULL) = NVJITLINK_SUCCESS"));
  CHECK(lines_of(result.err).size() == expected.size());
  CHECK(target().succeed({target().programs / "overridden"}, no_libraries()) == result.out);
}

}  // namespace gpushim::test
