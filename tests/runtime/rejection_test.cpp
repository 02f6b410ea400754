// Candidates that are not the library.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"

namespace gpushim::test {

using namespace answers;

namespace {

using Catch::Matchers::ContainsSubstring;

// Writes bad/libcuda.so.1 with the given fault, and returns its path.
std::string bad_library(Scratch& scratch, const std::string& fault) {
  std::string file = scratch / "bad/libcuda.so.1";
  const bool is_pe = target().is_windows();
  if (fault.starts_with("-D")) return fake_library(file, {fault});
  if (fault == "no dependency") {
    const std::string gone =
        target().library(fake_library(scratch / "libgone.so.1", {"-DANOTHER_LIBRARY"}));
    fake_library(file, {"-DNEEDS_A_LIBRARY", gone});
    fs::remove(gone);
    return file;
  }
  std::string bytes = read(target().library(fake_library(file)));
  const std::size_t machine = is_pe ? bytes.find(std::string("PE\0\0", 4)) + 4 : 18;
  if (fault == "empty") bytes.clear();
  if (fault == "text") bytes = std::string(200, '#');
  if (fault == "cut short") bytes.resize(bytes.size() / 2);
  if (fault == "32-bit")
    is_pe ? bytes.replace(machine, 2, "\x4C\x01") : bytes.replace(4, 1, "\x01");
  if (fault == "other machine") bytes.at(machine) = static_cast<char>(bytes.at(machine) ^ 1);
  scratch.write(target().library(file), bytes);
  return file;
}

// Each fault with its cause and part of its message. The text in parentheses comes from the
// system's loader.
auto faults() {
  using Row = std::tuple<std::string, gpushim_cause, std::string>;
  const auto words = [](const std::string& ours, const std::string& glibcs) {
    // musl's loader checks no header, so it is not asked about a bad one.
    if (target().is_musl()) return ours;
    return ours + " (" + (target().is_windows() ? "error " : glibcs);
  };
  std::vector<Row> rows{
      {"-DSTUB", GPUSHIM_STUB, "the toolkit's stub"},
      {"-DANOTHER_LIBRARY", GPUSHIM_NOT_A_LIBRARY, "another library, without cuInit"},
      {"no dependency", GPUSHIM_DEPENDENCY_MISSING,
       target().is_musl() ? "is missing (Error loading shared library libgone.so.1: No such file"
                          : words("is missing", "libgone.so.1: cannot open shared object file")},
      {"empty", GPUSHIM_NOT_A_LIBRARY, words("not a library", "file too short)")},
      {"text", GPUSHIM_NOT_A_LIBRARY, words("not a library", "invalid ELF header)")},
      {"cut short", GPUSHIM_NOT_A_LIBRARY, "the file is cut short"},
      {"32-bit", GPUSHIM_WRONG_ARCHITECTURE,
       words("another architecture", "wrong ELF class: ELFCLASS32)")},
      {"other machine", GPUSHIM_WRONG_ARCHITECTURE, "another architecture"},
  };
  // A DLL cannot be linked with a symbol missing.
  if (!target().is_windows())
    rows.emplace_back("-DNEEDS_A_SYMBOL", GPUSHIM_DEPENDENCY_MISSING, absent_function());
  return Catch::Generators::from_range(rows);
}

}  // namespace

TEST_CASE("a bad library that an override names is refused with its cause, and is not left open",
          "[cross]") {
  const auto [fault, expected, words] = GENERATE(faults());
  CAPTURE(fault);
  Scratch scratch;
  const std::string file = bad_library(scratch, fault);
  const std::string output =
      steps_text({"cuda", "cuInit", "status", "error"}, {"GPUSHIM_CUDA_PATH=" + file});
  CHECK_THAT(output, Catch::Matchers::StartsWith(no_device + "\n" + cause(expected) + "\n") &&
                         ContainsSubstring(file + ": ") && ContainsSubstring(words));
  // musl never unloads a library.
  if (fault.starts_with("-D") && !target().is_musl())
    CHECK(steps({"cuda", "load", "is_open=" + file}, {"GPUSHIM_CUDA_PATH=" + file}) ==
          Words{no, no});
}

TEST_CASE("a bad library first on LD_LIBRARY_PATH gives way to a good one later on it", "[cross]") {
  const auto [fault, expected, words] = GENERATE(faults());
  CAPTURE(fault);
  Scratch scratch;
  bad_library(scratch, fault);
  constexpr int good_copy = 1001;
  const std::string good = fake_library(scratch / "good/libcuda.so.1", {with_id(good_copy)});
  CHECK(steps({"cuda", "cuInit", "path"},
              {"LD_LIBRARY_PATH=" + scratch / "bad" + ":" + scratch / "good"}) ==
        Words{reached("cuInit", good_copy), good});
}

TEST_CASE("a library cut at any length is refused", "[cross]") {
  Scratch scratch;
  const std::string whole = read(target().library(fake_library(scratch / "libcuda.so.1")));
  for (std::size_t size = whole.size() - 1; size > 0; size -= 1 + (size / 6)) {
    CAPTURE(size);
    CHECK(steps({"cuda", "cuInit"},
                {"GPUSHIM_CUDA_PATH=" + scratch.write(target().library("cut.so"),
                                                      whole.substr(0, size))}) == Words{no_device});
  }
}

TEST_CASE("a pipe under the library's name is refused, not waited on", "[aarch64]") {
  const Scratch scratch;
  succeed({"mkfifo", scratch / "libcuda.so.1"});
  CHECK_THAT(
      steps_text({"cuda", "load", "error"}, {"GPUSHIM_CUDA_PATH=" + scratch.path().string()}),
      ContainsSubstring("not a regular file"));
  const std::string good = fake_library(scratch / "good/libcuda.so.1");
  CHECK(steps({"cuda", "load", "path"}, {"LD_LIBRARY_PATH=" + scratch / ":" + scratch / "good"}) ==
        Words{yes, good});
}

TEST_CASE("a library that is nowhere is not installed, in the system loader's own words",
          "[cross]") {
  require_not_installed("libamdhip64.so");
  CHECK(steps({"hip", "load", "status"}) == Words{no, cause(GPUSHIM_NOT_INSTALLED)});
  const std::string words = target().is_windows() ? "error 126: "
                            : target().is_musl()  ? "Error loading shared library libamdhip64.so.7"
                                                  : "cannot open shared object file";
  CHECK_THAT(steps_text({"hip", "load", "error"}, {}),
             ContainsSubstring("libamdhip64.so.7: not on the system's library path (" + words) &&
                 ContainsSubstring("Install ROCm 7"));
}

}  // namespace gpushim::test
