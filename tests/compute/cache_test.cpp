#include <gpushim/hiprtc.hpp>
#include <gpushim/nvrtc.hpp>
#include <gpushim/opencl.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

auto counting_calls(int& count, const std::function<void()>& then) {
  return [&](auto real, auto... arguments) {
    ++count;
    then();
    return real(arguments...);
  };
}

// Counts the calls that reach the real compiler.
struct Compiling : Machine {
  // Builds a kernel that stores `value`, and returns whether the compiler ran. Where kernels run,
  // it also checks that the result is `expected`.
  bool compiles_anew(const std::string& value, int expected = 1) {
    const int earlier = compiles;
    const gc::Context context(devices[0]);
    const gc::Queue queue(context);
    const gc::Program program(
        context, preface + "\nGC_KERNEL(get, GC_GLOBAL int* out) { *out = " + value + "; }",
        options);
    const gc::Array<int> out(queue, 1);
    program.kernel("get")(queue, {1}, {}, out);
    if (!simulation) CHECK(out.to_vector(queue)[0] == expected);
    return compiles != earlier;
  }

  [[nodiscard]] std::vector<fs::path> entries() const {
    std::error_code none;
    return {fs::directory_iterator(cache, none), fs::directory_iterator()};
  }

  int compiles = 0;
  std::function<void()> on_compile = [] {};
  std::string preface;
  gc::Program::Options options;
  Override nvrtc_calls{GPUSHIM_FUNCTION(nvrtc, nvrtcCompileProgram),
                       counting_calls(compiles, on_compile)};
  Override hiprtc_calls{GPUSHIM_FUNCTION(hiprtc, hiprtcCompileProgram),
                        counting_calls(compiles, on_compile)};
  Override opencl_calls{GPUSHIM_FUNCTION(opencl, clCreateProgramWithSource),
                        counting_calls(compiles, on_compile)};
};

struct Caching : Compiling {
  Caching() {
    if (has_own_cache()) SKIP("the platform has a cache of its own");
  }
};

// Storing entries is the same for every back end, so these tests skip HIP's slow compiler.
struct Storing : Caching {
  Storing() {
    if (backend == gc::Backend::hip) SKIP("this does not depend on the back end");
  }
};

}  // namespace

TEST_CASE_METHOD(Compiling,
                 "a second build comes from the cache, unless the platform has its own") {
  CHECK(compiles_anew("1"));
  CHECK(compiles_anew("1") == has_own_cache());
  CHECK(entries().size() == (has_own_cache() ? 0 : 1));
  if (!has_own_cache()) CHECK(fs::status(cache).permissions() == fs::perms::owner_all);
}

TEST_CASE_METHOD(Caching, "the source, the flags and the headers are in the key") {
  preface = "#include \"memory.h\"";
  options.flags = {"-DFLAG=1"};
  options.headers["memory.h"] = "#define HEADER 10";
  CHECK(compiles_anew("FLAG + HEADER", 1 + 10));
  CHECK(compiles_anew("FLAG - HEADER", 1 - 10));
  options.flags = {"-DFLAG=2"};
  CHECK(compiles_anew("FLAG + HEADER", 2 + 10));
  options.headers["memory.h"] = "#define HEADER 20";
  CHECK(compiles_anew("FLAG + HEADER", 2 + 20));
  CHECK_FALSE(compiles_anew("FLAG + HEADER", 2 + 20));
}

TEST_CASE_METHOD(Caching, "a header on disk is in the key, however deep") {
  preface = "  #  inc\\\nlude <outer.h>";
  options.flags = {"-I", scratch / "first", "-I" + (scratch / "second")};
  scratch.write("second/outer.h", "#pragma once\n#/* odd */include \"deep/middle.h\"\n");
  scratch.write("second/deep/middle.h", "#include \"inner.h\"\n#include \"../outer.h\"\n");
  scratch.write("second/deep/inner.h", "#define VALUE 1\n");
  CHECK(compiles_anew("VALUE", 1));
  CHECK_FALSE(compiles_anew("VALUE", 1));
  scratch.write("second/deep/inner.h", "#define VALUE 2\n");
  CHECK(compiles_anew("VALUE", 2));
  scratch.write("first/outer.h", "#define VALUE 3\n");
  CHECK(compiles_anew("VALUE", 3));
  CHECK_FALSE(compiles_anew("VALUE", 3));
}

TEST_CASE_METHOD(Storing, "a build whose files cannot be known is not stored") {
  const std::string header = scratch.write("value.h", "#define VALUE 1\n");
  SECTION("a macro names the header") {
    preface = "#define FILE \"" + header + "\"\n#include FILE";
  }
  SECTION("a flag names it") {
    if (name == "intel") return;  // Its compiler has no such flag.
    options.flags =
        backend == gc::Backend::cuda ? Words{"--pre-include=" + header} : Words{"-include", header};
  }
  SECTION("it is saved during the build") {
    preface = "#include \"" + header + "\"";
    on_compile = [&] { scratch.write("value.h", "#define VALUE (1)\n"); };
  }
  CHECK(compiles_anew("VALUE"));
  CHECK(entries().empty());
}

TEST_CASE_METHOD(Caching, "the device, the driver and the compiler are in the key",
                 "[simulated-hip]") {
  Simulation& driver = simulated();
  CHECK(compiles_anew("1"));
  driver.driver_version += 10;
  CHECK(compiles_anew("1"));
  std::swap(devices[0], devices[1]);
  CHECK(compiles_anew("1"));
  CHECK_FALSE(compiles_anew("1"));
  const auto newer = [](auto real, int* major, int* minor) {
    const auto status = real(major, minor);
    ++*minor;
    return status;
  };
  const Override nvrtc_version(GPUSHIM_FUNCTION(nvrtc, nvrtcVersion), newer);
  const Override hiprtc_version(GPUSHIM_FUNCTION(hiprtc, hiprtcVersion), newer);
  CHECK(compiles_anew("1"));
}

TEST_CASE_METHOD(Caching, "COMGR's version and file are in HIP's key", "[simulated-hip]") {
  simulated();
  need(gc::Backend::hip);
  CHECK(compiles_anew("1"));
  CHECK_THAT(read(entries().at(0)), Catch::Matchers::ContainsSubstring("\nCOMGR 3.0 /") &&
                                        Catch::Matchers::ContainsSubstring("libamd_comgr.so.3"));
}

TEST_CASE_METHOD(Storing, "the cache can be turned off, by an option or a variable") {
  options.cache = false;
  CHECK(compiles_anew("1"));
  CHECK(entries().empty());
  options.cache = true;
  CHECK(compiles_anew("1"));
  const ScopedVariable off("GPUSHIM_PROGRAM_CACHE", "0");
  CHECK(compiles_anew("1"));
  CHECK_FALSE(fs::exists("0"));
}

TEST_CASE_METHOD(Storing, "the cache is in the user's cache folder") {
  const ScopedVariable unset("GPUSHIM_PROGRAM_CACHE", "");
  const ScopedVariable home("HOME", scratch / "home");
  const auto [setting, folder] =
      GENERATE(table<bool, const char*>({{true, "xdg"}, {false, "home/.cache"}}));
  const ScopedVariable xdg("XDG_CACHE_HOME", setting ? scratch / "xdg" : "not/absolute");
  CHECK(compiles_anew("1"));
  CHECK_FALSE(fs::is_empty(scratch.path() / folder / "gpushim/programs"));
}

TEST_CASE_METHOD(Storing, "a damaged entry costs one compile") {
  compiles_anew("2 - 1");
  const std::string another = read(entries().at(0));
  fs::remove_all(cache);
  compiles_anew("1");
  const fs::path entry = entries().at(0);
  const std::string whole = read(entry);
  CHECK(whole.starts_with("gpushim program 1\n"));
  std::string flipped = whole;
  flipped[whole.size() - 100] ^= 1;
  std::string newer = whole;
  newer[whole.find('1')] = '2';
  for (const std::string& damaged :
       {std::string(), whole.substr(0, 30), whole.substr(0, whole.size() - 1), whole + "x", flipped,
        newer, another}) {
    scratch.write(entry, damaged);
    CHECK(compiles_anew("1"));
    CHECK_FALSE(compiles_anew("1"));
  }
}

TEST_CASE_METHOD(Caching, "an entry that the driver refuses costs one compile") {
  simulated();
  compiles_anew("1");
  simulated().loads_to_refuse = 1;
  CHECK(compiles_anew("1"));
}

TEST_CASE_METHOD(Storing, "a folder that cannot be written costs only the compiles") {
  // Root ignores permissions, but cannot write to these paths either.
  const ScopedVariable folder("GPUSHIM_PROGRAM_CACHE",
                              GENERATE("/proc", "/proc/no/such", "/dev/null"));
  CHECK(compiles_anew("1"));
  CHECK(compiles_anew("1"));
}

TEST_CASE_METHOD(Storing, "an entry that cannot be replaced leaves no temporary file") {
  compiles_anew("1");
  const fs::path entry = entries().at(0);
  fs::remove(entry);
  fs::create_directory(entry);
  CHECK(compiles_anew("1"));
  CHECK(entries() == std::vector{entry});
}

TEST_CASE_METHOD(Storing, "the cache keeps to its limit, and drops the least recently used") {
  compiles_anew("1", 1);
  const std::uintmax_t size = fs::file_size(entries().at(0));
  // The limit has room for two and a half entries.
  const ScopedVariable limit("GPUSHIM_PROGRAM_CACHE_LIMIT",
                             std::to_string(size * 5 / 2 / 1024) + "k");
  const std::string temporary =
      scratch.write(cache / "0123456789abcdef.program.1-2", std::string(size, 'x'));
  fs::last_write_time(temporary, fs::last_write_time(temporary) - std::chrono::hours(1));
  const std::string foreign = scratch.write(cache / "notes.program", std::string(size * 3, 'x'));
  compiles_anew("2", 2);
  CHECK_FALSE(fs::exists(temporary));
  CHECK_FALSE(compiles_anew("1", 1));
  compiles_anew("3", 3);
  CHECK(entries().size() == 3);  // Two programs and the foreign file.
  CHECK(fs::exists(foreign));
  CHECK_FALSE(compiles_anew("1", 1));
  CHECK(compiles_anew("2", 2));

  const ScopedVariable tiny("GPUSHIM_PROGRAM_CACHE_LIMIT", "100");
  CHECK(compiles_anew("4", 4));
  CHECK(compiles_anew("4", 4));
  for (const char* bad : {"much", "-1", "1.5G", "5 MB", "99999999999G"}) {
    const ScopedVariable wrong("GPUSHIM_PROGRAM_CACHE_LIMIT", bad);
    CHECK_REFUSED(std::string("GPUSHIM_PROGRAM_CACHE_LIMIT=") + bad, compiles_anew("1"));
  }
}

TEST_CASE_METHOD(Storing, "a reader never sees half of what other processes write") {
  Simulation& driver = simulated();
  // The source is large, so that writing it takes a while.
  preface = "//" + std::string(2'000'000, 'x');
  compiles_anew("1");
  const fs::path entry = entries().at(0);
  const std::uintmax_t size = fs::file_size(entry);
  int writers = 3;
  for (int writer = 0; writer < writers; ++writer) {
    if (fork() != 0) continue;
    bool wrote = true;
    for (int turn = 0; turn < 4; ++turn) {
      driver.loads_to_refuse = 1;
      wrote = wrote && compiles_anew("1");
    }
    _exit(wrote ? 0 : 1);
  }
  int torn = 0;
  while (writers > 0) {
    std::error_code absent;
    torn += fs::file_size(entry, absent) != size ? 1 : 0;
    int status = 0;
    if (waitpid(-1, &status, WNOHANG) <= 0) continue;
    CHECK(status == 0);
    --writers;
  }
  CHECK(torn == 0);
  CHECK(entries().size() == 1);
  CHECK_FALSE(compiles_anew("1"));
}

}  // namespace gpushim::test
