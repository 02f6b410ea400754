#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

// Checks that the build fails at that file and line, in clang's or NVRTC's spelling.
void check_error_at(const gc::Context& context, const std::string& source,
                    const gc::Program::Options& options, const std::string& file, int line) {
  try {
    const gc::Program program(context, source, options);
    FAIL("it compiled");
  } catch (const gc::CompileError& error) {
    const std::string number = std::to_string(line);
    using Catch::Matchers::ContainsSubstring;
    CHECK_THAT(error.log(), ContainsSubstring(file + ":" + number + ":") ||
                                ContainsSubstring(file + "(" + number + ")"));
    CHECK_THAT(error.log(), ContainsSubstring("no_such_name"));
    CHECK_THAT(error.what(), Catch::Matchers::StartsWith("could not compile \"" + options.name) &&
                                 Catch::Matchers::EndsWith(error.log()));
  }
}

}  // namespace

TEST_CASE_METHOD(Ready, "a failed build throws the log, with the user's own line numbers") {
  gc::Program::Options options;
  const std::string broken =
      "\n\nGC_KERNEL(broken, GC_GLOBAL int* out) {\n  *out = no_such_name;\n}";
  check_error_at(context, broken, options, "source", 4);

  options.name = "my kernels/blur.cl";
  options.constants["weights"] = counting(3);
  check_error_at(context, "\xEF\xBB\xBF// saved on Windows\r\n" + broken, options, options.name, 5);

  options.headers["broken.h"] = broken;
  check_error_at(context, "#include \"broken.h\"", options, "broken.h", 4);
}

TEST_CASE_METHOD(Ready, "a flag that the compiler refuses is a failed build") {
  gc::Program::Options options;
  options.flags = {"--no-such-flag"};
  CHECK_REFUSED_AS(gc::CompileError, "could not compile",
                   gc::Program(context, add_source, options));
}

TEST_CASE_METHOD(Ready, "a program keeps the compiler's warnings, from the cache too") {
  if (name == "rusticl") SKIP("Mesa keeps no log of a build that succeeds");
  for (int build = 0; build < 2; ++build) {
    const std::string log =
        gc::Program(context, "#warning mind the gap\nGC_KERNEL(nothing) {}").log();
    // A platform's own cache may drop them.
    if (build == 0 || !has_own_cache())
      CHECK_THAT(log, Catch::Matchers::ContainsSubstring("mind the gap"));
  }
}

TEST_CASE_METHOD(Ready, "macros, and headers from memory and from disk, reach the source") {
  scratch.write("include/disk.h", "#define FROM_DISK 300\n");
  gc::Program::Options options;
  // The prelude must have no name that a user's macro could hit.
  options.flags = {"-DFROM_FLAG=1", "-I" + (scratch / "include"), "-Dsurplus=(", "-Dinside=("};
  options.headers = {
      {"outer.h",
       "#pragma once\n#include \"inner.h\"\nGC_FUNCTION int outer(void) { return INNER; }"},
      {"inner.h", "#define INNER 20"}};
  const gc::Program program(context, R"(
    #include "outer.h"
    #include "outer.h"
    #include <disk.h>
    #if GC_CUDA + 0
    #define BACKEND 0
    #elif GC_HIP + 0
    #define BACKEND 1000
    #elif GC_OPENCL
    #define BACKEND 2000
    #endif
    GC_KERNEL(sum, GC_GLOBAL int* out) { *out = FROM_FLAG + outer() + FROM_DISK + BACKEND; })",
                            options);
  const gc::Array<int> out(queue, 1);
  program.kernel("sum")(queue, {1}, {}, out);
  if (simulation) return;
  constexpr int from_flag = 1;
  constexpr int from_memory = 20;
  constexpr int from_disk = 300;
  const std::map<gc::Backend, int> from_backend{
      {gc::Backend::cuda, 0}, {gc::Backend::hip, 1000}, {gc::Backend::opencl, 2000}};
  CHECK(out.to_vector(queue)[0] == from_flag + from_memory + from_disk + from_backend.at(backend));
}

TEST_CASE_METHOD(Ready,
                 "constant arrays start with their values, and each device's can be written") {
  gc::Program::Options options;
  options.constants = {{"weights", std::vector{0.5F, 1.5F, 2.5F}},
                       {"bytes", std::array<std::int8_t, 2>{-1, -2}},
                       {"large", std::vector<std::uint64_t>{1ULL << 40U}},
                       {"unused", std::vector<std::uint16_t>{1}}};
  std::optional<gc::Program> program(std::in_place, context, R"(
    GC_FUNCTION float twice(GC_CONSTANT const float* values, size_t index) { return 2 * values[index]; }
    GC_KERNEL(nothing) {}
    GC_KERNEL(weigh, GC_GLOBAL int* out) {
      out[GC_GLOBAL_ID(0)] = (int)twice(weights, GC_GLOBAL_ID(0)) + bytes[1] + (int)(large[0] >> 38);
    })",
                                     options);
  const gc::Kernel weigh = program->kernel("weigh");
  program->kernel("nothing")(queue, {1}, {});
  const gc::Queue last(context, devices.back());
  const gc::Array<float> weights(program->constant(last, "weights"), 3);
  CHECK_REFUSED("no constant array \"heights\"", program->constant(queue, "heights"));
  program.reset();
  CHECK(weights.to_vector(last) == std::vector{0.5F, 1.5F, 2.5F});
  if (simulation) return;

  const auto weighed = [&](const gc::Queue& on) {
    const gc::Array<int> out(on, 3);
    weigh(on, {3}, {3}, out);
    return out.to_vector(on);
  };
  constexpr int offset = -2 + 4;  // bytes[1] + (large[0] >> 38)
  const std::vector with_first_weights{1 + offset, 3 + offset, 5 + offset};
  const std::vector with_new_weights{(2 * 5) + offset, (2 * 6) + offset, (2 * 7) + offset};
  CHECK(weighed(last) == with_first_weights);
  weights.write(last, std::array{5.F, 6.F, 7.F});
  CHECK(weighed(last) == with_new_weights);
  const gc::Array<int> folded(last, 3);
  weigh(last, {3, 1, 1, 1}, {3, 1, 1, 1}, folded);
  CHECK(folded.to_vector(last) == with_new_weights);
  if (devices.size() > 1) CHECK(weighed(queue) == with_first_weights);
}

TEST_CASE_METHOD(Ready, "a source may end in zeros, a comment or a backslash") {
  using namespace std::string_literals;
  for (const std::string& end : {"\0\0"s, " // no newline"s, " // \\"s}) {
    CHECK(gc::Program(context, add_source + end).kernel("add").max_group_size(device) != 0);
  }
}

}  // namespace gpushim::test
