// The commands' text, and what happens when it cannot be written.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"
#include "tool/fake_driver.hpp"
#include "tool/rows.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Words redirected(const std::string& redirection, const Words& arguments) {
  return Words{"sh", "-c", R"(exec "$0" "$@" )" + redirection, config::programs / "gpushim"} +
         arguments;
}

// The lines that the text takes in a terminal of 80 columns.
std::size_t screen_lines(const std::string& text) {
  constexpr std::size_t columns = 80;
  std::size_t count = 0;
  for (const std::string& line : lines_of(text))
    count += line.empty() ? 1 : (line.size() + columns - 1) / columns;
  return count;
}

}  // namespace

TEST_CASE("with nothing installed, each command fits on one screen, and --verbose has the rest") {
  const std::string command = GENERATE("info", "smoke");
  // The search then finds no library in the loader's cache, the toolkits or the system's folder.
  const std::string hide = R"(
    mount --bind /dev/null /etc/ld.so.cache
    mount -t tmpfs none /usr/local
    mount -t tmpfs none /opt
    mount -t overlay overlay -o "lowerdir=$0:/usr/lib/x86_64-linux-gnu" /usr/lib/x86_64-linux-gnu
    exec "$@")";
  const Scratch scratch;
  for (const char* name : {"libOpenCL.so", "libOpenCL.so.1", "libOpenCL.so.1.0.0"})
    fs::create_symlink("/nowhere", scratch / name);
  const Words bare{"unshare", "--map-root-user", "--mount", "sh", "-ec", hide, scratch.path()};
  const Words tool = bare + Words{config::programs / "gpushim"};
  if (run(bare + Words{"test", "-x", tool.back()}).status != 0)
    skip("a test cannot hide this machine's libraries");
  const Words others{"ls", "/usr/lib/x86_64-linux-gnu"};
  for (const char* name : {"libcuda.", "libnvrtc.", "libamdhip64.", "libamd_comgr."}) {
    if (run(bare + others).out.find(name) != std::string::npos)
      skip(std::string("this machine has its own ") + name + "so");
  }

  const std::string brief = succeed(tool + Words{command});
  CAPTURE(brief);
  CHECK(screen_lines(brief) < 24);
  for (const std::string& api : first_seven)
    CHECK_THAT(brief,
               Catch::Matchers::Matches("([^]*\n)?" + api + " +not installed +Install [^]*"));
  CHECK_THAT(brief, ContainsSubstring("--verbose"));
  CHECK_THAT(succeed(tool + Words{command, "--verbose"}),
             ContainsSubstring("libcuda.so.1: not on the system's library path") &&
                 !ContainsSubstring("--verbose"));
}

TEST_CASE("the short text still shows a rejected file and the variable that forced the search") {
  const Scratch scratch;
  const std::string stub = fake_library(scratch / "libcuda.so.1", {"-DSTUB"});
  const Words settings{"GPUSHIM_CUDA_PATH=" + scratch.path().string()};
  for (const Words& command : {info({"cuda"}), smoke({"cuda"})}) {
    CHECK_THAT(succeed(command, settings), ContainsSubstring(stub + ": the toolkit's stub") &&
                                               ContainsSubstring(settings.front() + ": "));
  }
}

TEST_CASE("output that cannot be written is an error") {
  const std::string redirection = GENERATE(">/dev/full", ">&-");
  const std::string command = GENERATE("info hip", "info hip --json", "smoke hip",
                                       "smoke hip --json", "--help", "--version");
  CAPTURE(redirection, command);
  const Result result = run(redirected(redirection, words_of(command)), no_libraries());
  CHECK(result.status == 1);
  CHECK_THAT(result.err, ContainsSubstring("gpushim: cannot write the output: "));
}

TEST_CASE("with stderr closed, what a library prints does not spoil the answer") {
  const Scratch scratch;
  const std::string output =
      succeed(redirected("2>&-", {"info", "cuda", "--json"}),
              {"GPUSHIM_CUDA_PATH=" + fake_driver(scratch / "libcuda.so.1"), "GPUSHIM_DEBUG=1"});
  CHECK(column(rows_of(output), "binding") == Words{"cuda13"});
}

TEST_CASE("no message has a line of the tool's source") {
  const Scratch scratch;
  const Words settings{"GPUSHIM_CUDA_PATH=" +
                       fake_driver(scratch / "libcuda.so.1", {mismatched_with_kernel})};
  for (const Words& command :
       {info({"cuda"}), info({"cuda", "--json"}), smoke({"cuda"}), smoke({"cuda", "--json"})}) {
    CHECK_THAT(
        run(command, settings).out,
        ContainsSubstring("CUDA_ERROR_SYSTEM_DRIVER_MISMATCH (803)") && !ContainsSubstring(".cpp"));
  }
}

TEST_CASE("info has a status for a library that the system's loader refuses") {
  const Scratch scratch;
  const std::string file = fake_driver(scratch / "libcuda.so.1", {"-Wl,-z,nodlopen"});
  CHECK(info_row("cuda", {"GPUSHIM_CUDA_PATH=" + file}).at("status") == "refused by system");
}

TEST_CASE("info has a status for a library that does not fit in the address space") {
  Scratch scratch;
  const std::string file =
      fake_driver(scratch / "libcuda.so.1", {scratch.write("large.c", "char large[1 << 30];\n")});
  const Words limited{"sh", "-c", R"(ulimit -v 500000; exec "$@")", "sh"};
  CHECK(column(rows_of(succeed(limited + info({"cuda", "--json"}), {"GPUSHIM_CUDA_PATH=" + file})),
               "status") == Words{"out of memory"});
}

}  // namespace gpushim::test
