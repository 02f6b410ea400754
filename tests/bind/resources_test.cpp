// The generator beside other processes, short of memory, and crashing.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>

#include "bind/bound.hpp"
#include "generator/tiny_api.hpp"
#include "support/config.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

namespace {

Words bind_command(const std::string& header, const std::string& out) {
  return {config::programs / "gpushim-gen",
          "bind",
          header,
          "--name",
          "mine",
          "--library",
          "libmine.so.1",
          "--out",
          out};
}

// Enough work for the watchdog's timer to tick.
std::string many_functions() {
  std::string text;
  for (int index = 0; index < 2000; ++index) text += "int f" + std::to_string(index) + "(int);\n";
  return text;
}

}  // namespace

TEST_CASE("two runs into one folder leave the whole result of one") {
  Bound bound("int first(void);\n");
  const std::string other = bound.scratch.write("other/lib.h", "int second(void);\n");
  succeed(bind_command(other, bound.scratch / "alone"));
  // The first run is held before its first rename, until well after the second has started.
  succeed({"bash", "-c",
           "strace -o /dev/null -e trace=/rename -e inject=/rename:delay_enter=2000000:when=1 " +
               gen::join(bind_command(bound.header, bound.out), " ") + " &\n" +
               "for _ in {1..200}; do ls " + bound.out + "/*.new && break; sleep 0.05; done\n" +
               gen::join(bind_command(other, bound.out), " ") + " && wait $!"});
  CHECK(differing(snapshot(bound.out), snapshot(bound.scratch / "alone")) == Words{});
}

TEST_CASE("the memory of the program that starts the generator does not count against it") {
  const Bound bound(many_functions());
  succeed(Words{"python3", "-c",
                "import subprocess, sys; held = b'x' * (1100 << 20); "
                "sys.exit(subprocess.run(sys.argv[1:]).returncode)"} +
          bind_command(bound.header, bound.out));
}

TEST_CASE("running out of memory exits with 2 and says so") {
  const Bound bound("#include \"/dev/zero\"\n");
  const Result result =
      run(Words{"prlimit", "--data=300000000"} + bind_command(bound.header, bound.out));
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring("out of memory"));
  CHECK_FALSE(fs::exists(bound.out));
}

TEST_CASE("a crash is called a bug of the generator's, and not a fault of the header") {
  Bound bound("#include \"inner.h\"\n");
  const std::string inner = bound.scratch.write("include/inner.h", "int count(void);\n");
  const Result result = run(Words{"strace", "-o", "/dev/null", "-P", inner, "-e", "trace=openat",
                                  "-e", "inject=openat:signal=SEGV"} +
                            bind_command(bound.header, bound.out));
  CHECK(result.status == 128 + SIGSEGV);
  CHECK_THAT(result.err, ContainsSubstring("a bug in gpushim-gen") && !ContainsSubstring("nests"));
}

}  // namespace gpushim::test
