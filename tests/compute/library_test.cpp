// The prelude's types and functions, against the CPU's.
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cfloat>
#include <complex>
#include <numbers>

#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

void check_near(const std::vector<float>& found, const std::vector<double>& expected) {
  REQUIRE(found.size() == expected.size());
  for (std::size_t index = 0; index < found.size(); ++index) {
    CAPTURE(index);
    CHECK_THAT(found[index], Catch::Matchers::WithinRel(expected[index], 1e-5));
  }
}

// Returns a kernel `values` that stores each expression, where `x` is 2 and `n` is 40.
std::string values_kernel(const std::vector<std::pair<const char*, double>>& cases) {
  std::string source = "GC_KERNEL(values, GC_GLOBAL float* out, float x, int n) {\n";
  for (const auto& [expression, value] : cases)
    source += std::string("*out++ = ") + expression + ";\n";
  return source + "}";
}

}  // namespace

TEST_CASE_METHOD(Ready,
                 "the common integers, constants, functions and vectors are on every back end") {
  const std::vector<std::pair<const char*, double>> cases{
      {"sizeof(int8_t) + 10 * sizeof(int16_t) + 100 * sizeof(int32_t) + 1000 * sizeof(int64_t)",
       8421},
      {"(int8_t)(n * 5) + (uint8_t)-n + (uint16_t)-n + ((uint32_t)-n >> 28)",
       -56 + 216 + 65496 + 15},
      {"((uint64_t)1 << n >> 38) + (uchar)-n + (ushort)n + (uint)n", 4 + 216 + 40 + 40},
      {"M_PI * x + M_E_F + M_SQRT2",
       (2 * std::numbers::pi) + std::numbers::e + std::numbers::sqrt2},
      {"FLT_MAX / x", FLT_MAX / 2},
      {"FLT_EPSILON + FLT_MIN", FLT_EPSILON},
      {"(INT_MAX - n) % 100 + (INFINITY > x) + (NAN != NAN)", 7 + 1 + 1},
      {"sqrtf(n) + expf(x) + powf(x, 3) + fmaf(x, x, n) + atan2f(x, n)",
       std::sqrt(40) + std::exp(2) + 8 + 44 + std::atan2(2, 40)},
      {"clamp(x, 3.f, 4.f) + clamp(n, 0, 10) + mix(x, 4.f, 0.25f) + mad(x, x, 1.f) + sign(-x)",
       3 + 10 + 2.5 + 5 - 1},
      {"mad(n, 0.5f, 0.25f) + mix(0, 1, 0.125f)", 20.375},
      {"popcount(-n) + 100 * clz(n) + as_float(as_uint(x) + (1u << 23))", 28 + 2600 + 4},
      {"(make_float4(1, x, 3, 4) * x + make_float4(n, n, n, n) / 8.f).y", 4 + 5},
      {"(-make_int2(n, 1) - make_int2(2, 1) * make_int2(3, 3)).x", -46},
      {"dot(make_float3(1, x, 3), make_float3(4, 5, 6)) + length(make_float2(3, 2 * x))", 32 + 5},
      {"normalize(make_float2(3, 2 * x)).y + cross(make_float3(x, 0, 0), make_float3(0, 3, 0)).z",
       6.8},
      {"0; float2 v = make_float2(x, 1); v += v; v *= x; out[-1] = v.x", 8}};
  const gc::Program program(context, values_kernel(cases));
  need_kernels_to_run();
  std::vector<double> expected;
  expected.reserve(cases.size());
  for (const auto& [expression, value] : cases) expected.push_back(value);
  check_near(output_of<float>(program.kernel("values"), queue, cases.size(), 2.F, 40), expected);
}

TEST_CASE_METHOD(Ready, "a source that defines one of the prelude's names keeps its own") {
  // The survey sees the first definitions. The others are found by a build that fails.
  const std::string definitions = GENERATE(R"(
    typedef unsigned char int16_t;
    #ifndef GC_OPENCL
    GC_FUNCTION float clamp(float a, float b, float c) { return a + b + c; }
    #define M_PI 3
    #endif
    #define GC_ATOMIC_ADD(p, v) (*(p) += 2 * (v))
    typedef int GC_HALF;)",
                                           R"(
    #define DEFINE(type, name) typedef type name;
    DEFINE(unsigned char, int16_t)
    #define GC_ATOMIC_ADD(p, v) (*(p) += 2 * (v))
    typedef int GC_HALF;)");
  const gc::Program program(context, definitions + R"(
    GC_KERNEL(own, GC_GLOBAL int* out) {
      const int length = sizeof(int16_t) + 10 * sizeof(GC_HALF);
      GC_ATOMIC_ADD(out, length);
    })");
  CHECK_THAT(program.log(), !Catch::Matchers::ContainsSubstring("redefin"));
  need_kernels_to_run();
  CHECK(output_of<int>(program.kernel("own"), queue, 1)[0] == 2 * 41);
}

TEST_CASE_METHOD(Ready, "a source's own operator or function is called, even with conversions") {
  if (backend != gc::Backend::cuda) SKIP("only CUDA gets the operators from the prelude");
  const gc::Program program(context, R"(
    struct Complex { __device__ Complex(float2) {} };
    __device__ char operator*(Complex, Complex);
    namespace mine { __device__ char sign(float); }
    using namespace mine;
    static_assert(sizeof(float2() * float2()) == 1 && sizeof(sign(0.0)) == 1, "");
    GC_KERNEL(own) {})");
  CHECK(program.kernel("own").max_group_size(device) != 0);
}

TEST_CASE_METHOD(Ready, "the compiler gets only those parts of the prelude that a source uses") {
  if (has_own_cache()) SKIP("this reads the text from the cache's entry");
  const auto text_for = [&](const std::string& source) {
    fs::remove_all(cache);
    const gc::Program program(context, source);
    return read(*fs::directory_iterator(cache));
  };
  using Catch::Matchers::ContainsSubstring;
  CHECK_THAT(text_for(native_fill_source(backend)), !ContainsSubstring("gpushim prelude"));
  CHECK_THAT(text_for("GC_KERNEL(k, GC_GLOBAL int* p) { GC_ATOMIC_OR(p, 1); /* GC_HALF */ }"),
             ContainsSubstring("gc_atomic_or") && !ContainsSubstring("gc_atomic_add") &&
                 !ContainsSubstring("gc_half") && !ContainsSubstring("gc_shuffle"));
}

TEST_CASE_METHOD(Ready, "half precision is stored in two bytes, and rounds to the nearest") {
  const gc::Program program(context, R"(
    GC_KERNEL(convert, GC_GLOBAL GC_HALF* halves, GC_GLOBAL float* floats, GC_HALF scale) {
      if (!GC_INSIDE()) return;
      const size_t i = GC_GLOBAL_ID(0);
      halves[i] = GC_TO_HALF(floats[i]);
      floats[i] = GC_FROM_HALF(halves[i]) * GC_FROM_HALF(scale);
    })");
  need_kernels_to_run();
  // The last three are a tie, too large, and the smallest subnormal.
  const gc::Array<float> floats(queue, std::vector{1.F, -0.1F, 2049.F, 1e6F, 0x1p-24F});
  const gc::Array<std::uint16_t> halves(queue, floats.shape());
  constexpr std::uint16_t two = 0x4000;
  program.kernel("convert")(queue, floats.shape(), {}, halves, floats, two);
  CHECK(halves.to_vector(queue) == std::vector<std::uint16_t>{0x3C00, 0xAE66, 0x6800, 0x7C00, 1});
  CHECK(floats.to_vector(queue) == std::vector{2.F, -0x1.998p-3F, 4096.F, INFINITY, 0x1p-23F});
  CHECK_REFUSED("points to a structure of 2 bytes",
                program.kernel("convert")(queue, {1}, {}, gc::Array<std::array<char, 3>>(queue, 1),
                                          floats, two));
}

TEST_CASE_METHOD(Ready, "complex numbers are multiplied, divided and raised as on the CPU") {
  const gc::Program program(context, R"(
    #define DEFINE(real) GC_KERNEL(with_##real, GC_GLOBAL real##2* out, real##2 a, real##2 b) { \
      out[0] = GC_COMPLEX_MUL(a, b); \
      out[1] = GC_COMPLEX_DIV(a, b); \
      out[2] = GC_COMPLEX_EXP(a); \
      out[3] = GC_COMPLEX_POLAR(b.x, b.y); \
      out[4] = GC_COMPLEX_POW(a, b); \
      out[5] = GC_COMPLEX_POW(a, b.x); \
      out[6] = GC_COMPLEX_POW(b, -3); \
      out[7] = GC_COMPLEX_POW(a, 0); \
      out[8] = GC_COMPLEX_MUL(GC_COMPLEX_DIV(2, b), 3); \
    }
    DEFINE(float)
    DEFINE(double))");
  need_kernels_to_run();
  using Complex = std::complex<double>;
  const auto check_with = [&]<typename Real>(const char* kernel, Real error, Complex a, Complex b) {
    CAPTURE(kernel, a, b);
    using Narrow = std::complex<Real>;
    const std::vector found =
        output_of<Narrow>(program.kernel(kernel), queue, 9, Narrow(a), Narrow(b));
    const Complex to_b = a == 0. ? 0 : std::pow(a, b);
    const std::array<Complex, 9> expected{a * b,
                                          a / b,
                                          std::exp(a),
                                          std::polar(b.real(), b.imag()),
                                          to_b,
                                          std::pow(a, b.real()),
                                          std::pow(b, -3),
                                          1,
                                          6. / b};
    for (std::size_t index = 0; index < found.size(); ++index) {
      CAPTURE(index, found[index], expected[index]);
      CHECK(std::abs(Complex(found[index]) - expected[index]) <= error * std::abs(expected[index]));
    }
  };
  for (const auto& [a, b] : std::vector<std::pair<Complex, Complex>>{
           {{1.5, -2}, {0.5, 3}}, {{-3, 0.25}, {2, -1}}, {0, {2.5, 1}}}) {
    check_with("with_float", 1e-5F, a, b);
    check_with("with_double", 1e-13, a, b);
  }
  using Narrow = std::complex<float>;
  const gc::Kernel with_float = program.kernel("with_float");
  CHECK(output_of<Narrow>(with_float, queue, 9, Narrow(), Narrow())[4] == Narrow(1));
  CHECK(output_of<Narrow>(with_float, queue, 9, Narrow(0, 1), Narrow(2))[4] == Narrow(-1));
  const Narrow huge(0x1p100F, 0x1p100F);  // Its square is past float's range.
  CHECK(output_of<Narrow>(with_float, queue, 9, huge, huge)[1] == Narrow(1));
}

}  // namespace gpushim::test
