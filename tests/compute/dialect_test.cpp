// What the back ends' languages do differently is made the same, or refused.
#include <gpushim/opencl.hpp>

#include "compute/machine.hpp"

namespace gpushim::test {

TEST_CASE_METHOD(Ready, "a constant array has its own size, and a parameter can hide it") {
  need_kernels_to_run();
  gc::Program::Options options;
  options.constants["w"] = std::vector<float>{1, 2, 3, 4, 5};
  const gc::Program program(context, R"(
    GC_FUNCTION int size_of_own(char w) { return sizeof w; }
    GC_KERNEL(sizes, GC_GLOBAL int* out) {
      for (size_t i = 0; i < sizeof w / sizeof w[0]; ++i) out[0] += (int)w[i];
      out[1] = sizeof(w) + 100 * sizeof(w[0]) + 1000 * size_of_own(0);
    }
    GC_KERNEL(hides, GC_GLOBAL int* out, short w) { *out = w + sizeof(w); })",
                            options);
  CHECK(output_of<int>(program.kernel("sizes"), queue, 2) == std::vector{15, 20 + 400 + 1000});
  CHECK(output_of<int>(program.kernel("hides"), queue, 1, short{40})[0] == 42);

  options.flags = {"-w"};
  const auto through_macro = [&] {
    const gc::Program hidden(context, R"(
      #define COUNT(array) (sizeof array / sizeof *array)
      GC_KERNEL(count, GC_GLOBAL int* out) { *out = COUNT(w); })",
                             options);
    return output_of<int>(hidden.kernel("count"), queue, 1)[0];
  };
  if (backend == gc::Backend::opencl) {
    CHECK_REFUSED_AS(gc::CompileError, "sizeof on array function parameter", through_macro());
  } else {
    CHECK(through_macro() == 5);
  }
}

TEST_CASE_METHOD(Ready, "a vector literal gives each lane its number") {
  const gc::Program program(context, R"(
    typedef float4 real4;
    #define ONE_TWO (int2)(1, 2)
    #define DECLARE(type) type
    GC_KERNEL(literals, GC_GLOBAL float* out, int n) {
      DECLARE(float4)(plain) = (float4)(1, n, 3.5f,
                                        4);
      const float4 all[] = {plain, (real4)(5, 6, 7, 8), (float4)(n), (float4)(plain)};
      for (int i = 0; i < 4; ++i) out[i] = all[i].x + 10 * all[i].y + 100 * all[i].z + 1000 * all[i].w;
      out[4] = (ONE_TWO).x + sizeof("(float4)(1, 2);");
    })");
  need_kernels_to_run();
  CHECK(output_of<float>(program.kernel("literals"), queue, 5, 2) ==
        std::vector<float>{4371, 8765, 2222, 4371, 1 + 16});
}

TEST_CASE_METHOD(Ready, "a macro can name a kernel, and a built-in function's name is no macro") {
  gc::Program::Options options;
  options.flags = {"-DNAME=from_flag"};
  const gc::Program program(context, R"(
    #define JOIN(a, b) a##b
    #define DEFINE(type, name) GC_KERNEL(name##_##type, GC_GLOBAL int* out) { *out = sizeof(type); }
    GC_KERNEL(NAME, GC_GLOBAL int* out) { *out = 10; }
    GC_KERNEL(JOIN(jo, ined), GC_GLOBAL int* out) { *out = 20; }
    GC_KERNEL(mix, GC_GLOBAL int* out) { *out = 30; }
    DEFINE(short, size))",
                            options);
  for (const auto& [kernel, result] : std::map<std::string, int>{
           {"from_flag", 10}, {"NAME", 10}, {"joined", 20}, {"mix", 30}, {"size_short", 2}}) {
    CAPTURE(kernel);
    CHECK(output_of<int>(program.kernel(kernel), queue, 1)[0] == (simulation ? 0 : result));
  }
  CHECK_NOTHROW(
      gc::Program(context,
                  "#define scale 2.5f\n#define k other\nGC_KERNEL(scale) {} GC_KERNEL(k) {}")
          .kernel("scale"));
}

TEST_CASE_METHOD(Ready, "OpenCL's compiler gets no variadic macro, unless a kernel needs one") {
  need(gc::Backend::opencl);
  std::string compiled;
  const Override noting(
      GPUSHIM_FUNCTION(opencl, clCreateProgramWithSource),
      [&](auto real, cl_context in, cl_uint count, const char** texts, auto... rest) {
        compiled += texts[0];
        return real(in, count, texts, rest...);
      });
  gc::Program::Options options;
  options.headers["add.h"] = add_source;
  const gc::Program program(context, R"(
    #include "add.h"
    // GC_KERNEL in a comment, and an odd ' quote.
    GC_BOUNDED_KERNEL(none, 32) {}
    GC_KERNEL(chosen, GC_GLOBAL int* out /* , int no) */
    #ifdef GC_OPENCL
      , int value
    #endif
    ) { GC_ATOMIC_ADD(out, value); })",
                            options);
  CHECK(output_of<int>(program.kernel("chosen"), queue, 1, 5)[0] == 5);
  CHECK_THAT(compiled, !Catch::Matchers::ContainsSubstring("...") &&
                           Catch::Matchers::ContainsSubstring("gc_head(add)"));
}

TEST_CASE_METHOD(Ready, "a kernel can come from a header on disk, or from a variadic macro") {
  need_kernels_to_run();
  scratch.write("kernels.h",
                "GC_KERNEL(on_disk, GC_GLOBAL uint32_t* out) { GC_ATOMIC_ADD(out, 3); }\r\n");
  gc::Program::Options options;
  options.flags = {"-I" + scratch.path().string()};
  const gc::Program program(
      context,
      "#include \"kernels.h\"\r\n#define KERNEL(...) \\\r\n GC_KERNEL(__VA_ARGS__)\r\n"
      "KERNEL(wrapped, GC_GLOBAL int* out) { *out = 4; }",
      options);
  CHECK(output_of<int>(program.kernel("on_disk"), queue, 1)[0] == 3);
  CHECK(output_of<int>(program.kernel("wrapped"), queue, 1)[0] == 4);

  // A folded launch compiles again, and must get the header as it was.
  const gc::Array<int> out(queue, std::array{0});
  const auto fold = [&] { program.kernel("on_disk")(queue, {1, 1, 1, 1}, {1, 1, 1, 1}, out); };
  const fs::path header = scratch.write("kernels.h", "#error changed");
  if (backend == gc::Backend::opencl) {
    CHECK_REFUSED_AS(std::runtime_error, "kernels.h has changed or gone", fold());
    fs::remove(header);
  }
  fold();
  CHECK(out.to_vector(queue)[0] == 3);
}

TEST_CASE_METHOD(Ready, "an #if may choose a part of a kernel's head") {
  gc::Program::Options options;
  options.constants["w"] = std::array{5};
  const gc::Program program(context, R"(
    #if 1
    GC_KERNEL(start, GC_GLOBAL int* out
    #else
    GC_KERNEL(start, GC_GLOBAL double* out
    #endif
    ) { *out = w[0]; }
    GC_KERNEL(end,
    #ifdef WIDE
      GC_GLOBAL double* out)
    #else
      GC_GLOBAL int* out)
    #endif
    { *out = w[0]; })",
                            options);
  for (const char* kernel : {"start", "end"})
    CHECK(output_of<int>(program.kernel(kernel), queue, 1)[0] == (simulation ? 0 : 5));
}

TEST_CASE_METHOD(Ready, "a vector literal that C++ would misread is refused") {
  if (backend == gc::Backend::opencl) SKIP("OpenCL reads it right");
  for (const std::string literal :
       {"(float4)(make_float3(1, 2, 3), 4)", "(VECTOR(float))(1, 2, 3, 4)"}) {
    CAPTURE(literal);
    CHECK_THROWS_AS(
        gc::Program(context,
                    "#define VECTOR(type) type##4\nGC_KERNEL(k, GC_GLOBAL float4* out) { *out = " +
                        literal + "; }"),
        gc::CompileError);
  }
}

TEST_CASE_METHOD(Ready, "a folded launch sees the same variables as a plain one") {
  need_kernels_to_run();
  if (backend == gc::Backend::opencl) SKIP("OpenCL 1.2 has no variables outside functions");
  const gc::Program program(context, R"(
    __device__ int counter;
    GC_KERNEL(count, GC_GLOBAL int* out) { if (GC_INSIDE()) *out = ++counter; })");
  const gc::Array<int> out(queue, 1);
  program.kernel("count")(queue, {1}, {}, out);
  program.kernel("count")(queue, {1, 1, 1, 1}, {}, out);
  CHECK(out.to_vector(queue)[0] == 2);
}

}  // namespace gpushim::test
