// Kernels on parts of arrays: slices at any element, and views at any strides.
#include <random>

#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

// A view's elements on the host: their positions in the array, the first dimension fastest.
struct Positions {
  void slice(std::size_t dimension, std::size_t first, std::size_t count, int step) {
    std::vector<int> kept;
    kept.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
      kept.push_back(along[dimension][first + (index * step)]);
    along[dimension] = kept;
  }

  [[nodiscard]] std::vector<int> all() const {
    std::vector<int> positions;
    for (const int z : along[2]) {
      for (const int y : along[1]) {
        for (const int x : along[0]) positions.push_back(x + y + z);
      }
    }
    return positions;
  }

  std::array<std::vector<int>, 3> along;
};

}  // namespace

TEST_CASE_METHOD(Ready, "a kernel takes slices at any element, even ones that overlap") {
  need_kernels_to_run();
  gc::Program::Options options;
  options.headers["difference.h"] = R"(
    typedef GC_GLOBAL const int* Input;
    GC_KERNEL(difference, GC_GLOBAL int* const out, int scale, GC_CONSTANT const int* left, Input right) {
      if (GC_INSIDE()) out[GC_GLOBAL_ID(0)] = scale * (right[GC_GLOBAL_ID(0)] - left[GC_GLOBAL_ID(0)]);
    })";
  const gc::Program program(context, std::string("#include \"difference.h\"") + add_source,
                            options);
  const gc::Array<int> squares(queue, std::vector{0, 1, 4, 9, 16});
  const gc::Array<int> out(queue, std::vector(6, -1));
  program.kernel("difference")(queue, {4}, {}, out.slice(1, 4), 10, squares.slice(0, 4),
                               squares.slice(1, 4));
  CHECK(out.to_vector(queue) == std::vector{-1, 10, 30, 50, 70, -1});

  // An aligned region, together with the buffer that it is a part of.
  const std::size_t step = device.limits.alignment / sizeof(int);
  const gc::Array<int> whole(queue, counting(2 * step));
  program.kernel("add")(queue, {2}, {}, whole, whole.slice(step, step));
  CHECK(whole.to_vector(queue)[1] == static_cast<int>(1 + step + 1));
}

TEST_CASE_METHOD(Ready,
                 "OpenCL refuses a misaligned slice for a kernel that cannot add its offset") {
  need(gc::Backend::opencl);
  const gc::Program program(context, std::string(native_fill_source(backend)) + R"(
    #define BODY { *out = value; }
    GC_KERNEL(hidden, GC_GLOBAL int* out, int value) BODY)");
  const gc::Array<int> array(queue, 1024);
  for (const char* kernel : {"fill", "hidden"}) {
    CHECK_REFUSED("starts at byte 4 of its memory",
                  program.kernel(kernel)(queue, {1}, {}, array.slice(1, 1), 1));
    const gc::Array<int> aligned = array.slice(device.limits.alignment / sizeof(int), 1);
    program.kernel(kernel)(queue, {1}, {}, aligned, kernel[0] + 0);
    CHECK(aligned.to_vector(queue)[0] == kernel[0]);
  }
}

TEST_CASE_METHOD(Ready,
                 "random slices and transposes of a view are read and written as on the CPU") {
  need_kernels_to_run();
  std::mt19937 random(3);
  for (int turn = 0; turn < 12; ++turn) {
    CAPTURE(turn);
    std::vector<int> host = counting(std::size_t{6} * 5 * 4);
    const gc::Array<int> array(queue, {6, 5, 4}, host);
    gc::ArrayView<int> view(array);
    Positions positions{{counting(6), {0, 6, 12, 18, 24}, {0, 30, 60, 90}}};
    for (int change = 0; change < 3; ++change) {
      const std::size_t dimension = random() % 3;
      const std::size_t size = view.shape()[dimension];
      const std::size_t first = random() % size;
      const int step = std::array{-2, -1, 1, 2}[random() % 4];
      const std::size_t count = 1 + ((step > 0 ? size - 1 - first : first) / std::abs(step));
      const std::size_t other = random() % 3;
      view = view.slice(dimension, first, count, step).transposed(dimension, other);
      positions.slice(dimension, first, count, step);
      std::swap(positions.along[dimension], positions.along[other]);
    }
    REQUIRE(view.to_vector(queue) == positions.all());
    view.write(queue, counting(view.size(), 1000));
    int next = 1000;
    for (const int position : positions.all()) host[position] = next++;
    REQUIRE(array.to_vector(queue) == host);
  }
}

TEST_CASE_METHOD(Ready, "a view is filled, copied over itself, and given to a kernel") {
  need_kernels_to_run();
  const gc::Array<char> text = gc::Array<char>(queue, std::string(".abcdef")).slice(1, 6);
  const gc::ArrayView<char> letters(text);
  letters.copy_from(queue, letters.slice(0, 5, 6, -1));
  letters.slice(0, 1, 3, 2).fill(queue, '-');
  CHECK(text.to_vector(queue) == std::vector{'f', '-', 'd', '-', 'b', '-'});

  const gc::Kernel add = gc::Program(context, R"(
    GC_KERNEL(add, GC_GLOBAL double* a, GC_LAYOUT in_a, GC_GLOBAL const double* b, GC_LAYOUT in_b) {
      if (GC_INSIDE()) a[GC_INDEX(in_a)] += b[GC_INDEX(in_b)];
    })")
                             .kernel("add");
  const gc::Array<double> matrix(queue, {2, 3}, counting(6, 0.0));
  const gc::ArrayView<double> a = gc::ArrayView(matrix).transposed();
  // A stride of 0 repeats one row.
  const gc::ArrayView<double> b(gc::Array<double>(queue, std::vector{10.0, 20.0, 30.0}), a.shape(),
                                {0, {1, 0}});
  add(queue, a.shape(), {}, a.array(), a.layout(), b.array(), b.layout());
  CHECK(a.to_vector(queue) == std::vector<double>{10, 22, 34, 11, 23, 35});
}

TEST_CASE_METHOD(Ready, "a view that leaves its array is refused") {
  const gc::Array<int> array(queue, {4, 3});
  const gc::ArrayView<int> view(array);
  CHECK_REFUSED("{4, 3} has no dimension 2", view.slice(2, 0, 1));
  CHECK_REFUSED("has no dimension 5", view.transposed(0, 5));
  CHECK_REFUSED("a slice of 3 from 0 in steps of 2 does not fit dimension 0 of {4, 3}",
                view.slice(0, 0, 3, 2));
  CHECK_REFUSED("does not fit", view.slice(1, 1, 3, -1));
  CHECK_REFUSED("does not fit", view.slice(1, 3, 1));
  CHECK_REFUSED("does not fit", view.slice(0, 0, 2, 0));
  CHECK_REFUSED("does not fit", view.slice(0, 3, 3, INT64_MIN));
  CHECK_REFUSED("reaches outside its array of 12", gc::ArrayView<int>(array, {4, 3}, {1, {1, 4}}));
  CHECK_REFUSED("reaches outside", gc::ArrayView<int>(array, {2}, {0, {-1}}));
  CHECK_REFUSED("reaches outside", gc::ArrayView<int>(array, {1}, {-1, {}}));
  CHECK_REFUSED("shape {3, 4} to one of {4, 3}", view.copy_from(queue, view.transposed()));
  CHECK_REFUSED("another context", view.to_vector(gc::Queue(gc::Context(device))));
  CHECK(view.slice(1, 3, 0).to_vector(queue).empty());
}

}  // namespace gpushim::test
