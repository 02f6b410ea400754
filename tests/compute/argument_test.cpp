// A portable kernel's arguments are checked by type, and alike on every back end.
#include <complex>

#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

struct Typed : Ready {
  const gc::Program program{context, R"(
    #if WIDE
    typedef double real;
    #else
    typedef float real;
    #endif
    typedef struct { int a, b, c, d; } Four;
    typedef GC_GLOBAL const short* Shorts;
    enum Mode { first, second };
    GC_KERNEL(plain, GC_GLOBAL float* out, float value) { *out = value; }
    GC_KERNEL(named, GC_GLOBAL real* out, real value, Four four, Shorts shorts, enum Mode mode) {
      *out = value + four.d + shorts[0] + (int)mode;
    }
    GC_KERNEL(whole, GC_GLOBAL unsigned* out, unsigned value) { *out = value; }
    GC_KERNEL(wide, GC_GLOBAL int* out, GC_INT64 value) { *out = value != 0; }
    GC_KERNEL(pairs, GC_GLOBAL float* out, GC_GLOBAL const float2* in) { *out = in[1].y; }
    GC_KERNEL(threes, GC_GLOBAL float* out, GC_GLOBAL const float3* in) { *out = in[1].x; }
    GC_KERNEL(pixel, GC_GLOBAL int* out, GC_GLOBAL const uchar4* in) { *out = in[0].y; }
    GC_KERNEL(untyped, GC_GLOBAL int* out, GC_GLOBAL const void* in) { *out = in != 0; })"};

  template <typename Number, typename... Arguments>
  Number run(const char* kernel, const Arguments&... arguments) const {
    return output_of<Number>(program.kernel(kernel), queue, 1, arguments...)[0];
  }

  // A simulation runs no kernel, but must accept the launch too.
  template <typename Number, typename... Arguments>
  bool gives(Number expected, const char* kernel, const Arguments&... arguments) const {
    return run<Number>(kernel, arguments...) == (simulation ? 0 : expected);
  }
};

struct Four {
  int a, b, c, d;
};

enum class Mode { first, second };

}  // namespace

TEST_CASE_METHOD(Typed, "an argument of another type is refused, through typedefs too") {
  const gc::Array<short> shorts(queue, counting<short>(4));
  const gc::Array<int> ints(queue, 4);
  CHECK_REFUSED("argument 2 of kernel \"plain\" must be float, not int32_t",
                run<float>("plain", 2));
  CHECK_REFUSED("must be float, not double", run<float>("plain", 2.0));
  CHECK_REFUSED(
      "argument 1 of kernel \"plain\" points to float, and each element of the array is double",
      run<double>("plain", 2.F));
  CHECK_REFUSED("each element of the array is int32_t", run<int>("plain", 2.F));
  CHECK_REFUSED("must be int32_t, not float", run<unsigned>("whole", 2.F));
  CHECK_REFUSED("must be int32_t, not int64_t", run<unsigned>("whole", std::uint64_t{1} << 32U));
  CHECK_REFUSED("must be int64_t, not int32_t", run<int>("wide", 2));
  CHECK_REFUSED("must be a value, not a buffer", run<float>("plain", ints));
  CHECK_REFUSED("must be a buffer, not a value", run<float>("pairs", 1));
  CHECK_REFUSED("must be a buffer, not a value", run<float>("pairs", std::uint64_t{1234}));
  CHECK_REFUSED("points to a vector of 2 float in 8 bytes", run<float>("pairs", ints));
  CHECK_REFUSED("is a vector of 2 double",
                run<float>("pairs", gc::Array<std::complex<double>>(queue, 2)));

  CHECK_REFUSED("points to float", run<double>("named", 1.F, Four{}, shorts, Mode::first));
  CHECK_REFUSED("must be float, not double", run<float>("named", 1.0, Four{}, shorts, Mode::first));
  CHECK_REFUSED("must be a structure of 16 bytes, not int32_t",
                run<float>("named", 1.F, 2, shorts, Mode::first));
  CHECK_REFUSED("points to int16_t", run<float>("named", 1.F, Four{}, ints, Mode::first));
  CHECK_REFUSED("argument 5", run<float>("named", 1.F, Four{}, shorts, 1.F));
  CHECK(gives(1.5F + 40 + 0 + 1, "named", 1.5F, Four{0, 0, 0, 40}, shorts, Mode::second));
}

TEST_CASE_METHOD(Typed, "an argument of another type is taken if it gives the right result") {
  CHECK(gives(7U, "whole", 7));
  CHECK(gives(7, "whole", 7U));
  CHECK(gives(7U, "whole", std::size_t{7}));
  CHECK(gives(-7, "whole", std::int64_t{-7}));
  CHECK(gives(0.F, "plain", 0));

  struct Point {
    float x, y;
  };
  const gc::Array<float> floats(queue, counting(6, 0.F));
  const gc::Buffer& memory = floats.buffer();
  CHECK(gives(3.F, "pairs", floats));
  CHECK(gives(3.F, "pairs", memory));
  CHECK(gives(3.F, "pairs", gc::Array<std::byte>(memory, 24)));
  CHECK(gives(3.F, "pairs", gc::Array<Point>(memory, 3)));
  CHECK(gives(3.F, "pairs", gc::Array<std::complex<float>>(memory, 3)));
  CHECK(gives(0x22, "pixel", gc::Array<std::uint32_t>(queue, std::array{0x44332211U})));
  CHECK(gives(1, "untyped", floats));
  CHECK_REFUSED(
      "starts at byte 4 of its memory, and a vector of 2 float in 8 bytes needs a multiple of 8",
      run<float>("pairs", floats.slice(1, 4)));

  if (backend == gc::Backend::opencl || name == "amd-model") return;
  CHECK(gives(3.F, "pairs", floats.native()));
  CHECK(gives(3.F, "pairs", std::uintptr_t{floats.native()}));
  CHECK(gives(1, "wide", floats));
}

TEST_CASE_METHOD(Typed, "float3 in memory is read as the host has it, or is refused") {
  struct Packed {
    float x, y, z;
  };
  struct Padded {
    float x, y, z, unused;
  };
  const gc::Array<Packed> packed(queue, std::vector<Packed>{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
  const gc::Array<Padded> padded(queue, std::vector<Padded>{{1, 2, 3, 0}, {4, 5, 6, 0}});
  constexpr const char* reason = "a vector of three takes the room of four on OpenCL";
  if (backend == gc::Backend::opencl) {
    CHECK(gives(4.F, "threes", padded));
    CHECK_REFUSED(reason, run<float>("threes", packed));
    CHECK_REFUSED(reason, run<float>("threes", gc::Array<float>(packed.buffer(), 9)));
  } else {
    CHECK(gives(4.F, "threes", packed));
    CHECK_REFUSED(reason, run<float>("threes", padded));
  }
}

TEST_CASE_METHOD(Ready, "a pointer to an incomplete type takes any buffer") {
  const gc::Program program(
      context,
      "struct Opaque; typedef float real; GC_KERNEL(k, GC_GLOBAL struct Opaque* p, real v) {}");
  const gc::Array<double> array(queue, 1);
  CHECK_NOTHROW(program.kernel("k")(queue, {1}, {}, array, 1.F));
  CHECK_REFUSED("must be float", program.kernel("k")(queue, {1}, {}, array, 1));
}

}  // namespace gpushim::test
