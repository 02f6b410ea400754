#include <algorithm>
#include <random>
#include <span>

#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

// Each item adds 1 to its own cell if all its ids and sizes agree with the host's.
constexpr const char* visit_source = R"(
GC_KERNEL(visit, GC_GLOBAL int* cells, GC_GLOBAL const GC_UINT64* sizes) {
  GC_UINT64 cell = 0;
  int agrees = 1;
  for (int d = 8; d >= 0; --d) {
    const GC_UINT64 local_size = sizes[9 + d] != 0 ? sizes[9 + d] : GC_LOCAL_SIZE(d);
    cell = cell * sizes[d] + GC_GLOBAL_ID(d);
    agrees &= GC_GLOBAL_SIZE(d) == sizes[d] && GC_LOCAL_SIZE(d) == local_size &&
              GC_GROUP_COUNT(d) == (sizes[d] + local_size - 1) / local_size &&
              GC_GROUP_ID(d) < GC_GROUP_COUNT(d) && GC_LOCAL_ID(d) < local_size &&
              GC_GLOBAL_ID(d) == GC_GROUP_ID(d) * local_size + GC_LOCAL_ID(d);
  }
  if (GC_INSIDE()) cells[cell] += agrees;
})";

constexpr const char* reduce_source = R"(
GC_FUNCTION void fold(GC_LOCAL int* partial, unsigned item) {
  for (unsigned half_size = 32; half_size != 0; half_size /= 2) {
    GC_BARRIER();
    if (item < half_size) partial[item] += partial[item + half_size];
  }
}
GC_KERNEL(reduce, GC_GLOBAL const int* numbers, GC_GLOBAL int* sums) {
  GC_SHARED int partial[64];
  partial[GC_LOCAL_ID(0)] = GC_INSIDE() ? numbers[GC_GLOBAL_ID(0)] : 0;
  fold(partial, GC_LOCAL_ID(0));
  if (GC_LOCAL_ID(0) == 0) sums[GC_GROUP_ID(0)] = partial[0];
})";

constexpr const char* product_source = R"(
GC_KERNEL(product, GC_GLOBAL float* c, GC_GLOBAL const float* a, GC_GLOBAL const float* b, unsigned inner) {
  GC_SHARED float tile_a[TILE][TILE];
  GC_SHARED float tile_b[TILE][TILE];
  const size_t column = GC_GLOBAL_ID(0), row = GC_GLOBAL_ID(1);
  const size_t columns = GC_GLOBAL_SIZE(0), rows = GC_GLOBAL_SIZE(1);
  const unsigned x = GC_LOCAL_ID(0), y = GC_LOCAL_ID(1);
  float sum = 0;
  for (unsigned start = 0; start < inner; start += TILE) {
    tile_a[y][x] = row < rows && start + x < inner ? a[row * inner + start + x] : 0;
    tile_b[y][x] = column < columns && start + y < inner ? b[(start + y) * columns + column] : 0;
    GC_BARRIER();
    for (unsigned k = 0; k < TILE; ++k) sum += tile_a[y][k] * tile_b[k][x];
    GC_BARRIER();
  }
  if (GC_INSIDE()) c[row * columns + column] = sum;
})";

gc::Program::Options with_tiles() {
  gc::Program::Options options;
  options.flags = {"-DTILE=8"};
  return options;
}

// Lowers the limits, so that a launch of a few groups is past the device's grid.
gc::Device with_small_grid(gc::Device device) {
  device.limits.groups = {3, 2, 2};
  device.limits.group_shape[2] = 2;
  return device;
}

void check_visits(const gc::Queue& queue, const gc::Kernel& visit, const gc::Shape& global,
                  const gc::Shape& local) {
  // The global sizes, and then the local ones or zeros. The kernel also reads one dimension more
  // than a shape can have.
  constexpr std::size_t dimensions = gc::Shape::max_rank + 1;
  std::vector<std::uint64_t> sizes(2 * dimensions);
  for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
    sizes[dimension] = global[dimension];
    sizes[dimensions + dimension] = local.rank() == 0 ? 0 : local[dimension];
  }
  CAPTURE(sizes);
  constexpr std::size_t margin = 300;  // Cells past the end, which no item may touch.
  const gc::Array<int> cells(queue, std::vector(global.count() + margin, 0));
  visit(queue, global, local, cells, gc::Array<std::uint64_t>(queue, sizes));
  const std::vector<int> visits = cells.to_vector(queue);
  CHECK(std::count(visits.begin(), visits.end() - margin, 1) == static_cast<long>(global.count()));
  CHECK(std::count(visits.end() - margin, visits.end(), 0) == margin);
}

}  // namespace

TEST_CASE_METHOD(Machine, "the manual's example adds two arrays") {
  need_kernels_to_run();
  const std::size_t n = 1001;
  const std::vector<int> host_a = counting(n);
  const std::vector<int> host_b(n, 5);
  gc::Context context(devices[0]);
  gc::Queue queue(context);
  gc::Program program(context, add_source);
  gc::Array<int> a(queue, host_a), b(queue, host_b);
  program.kernel("add")(queue, {n}, {}, a, b);
  CHECK(a.to_vector(queue) == counting(n, 5));
}

TEST_CASE_METHOD(Machine, "the portable kernels compile with no warning") {
  const gc::Context context(devices);
  const gc::Program program(context, std::string(visit_source) + reduce_source + product_source,
                            with_tiles());
  for (const std::string& line : lines_of(program.log())) {
    using Catch::Matchers::ContainsSubstring;
    // Intel's log also tells of its progress, and NVIDIA's OpenCL warns so of every kernel.
    CHECK_THAT(line, !ContainsSubstring("warning", Catch::CaseSensitive::No) ||
                         ContainsSubstring("overriding noinline attribute"));
  }
  for (const char* kernel : {"visit", "reduce", "product"}) {
    CHECK(program.kernel(kernel).max_group_size(devices.back()) >= 64);
  }
}

TEST_CASE_METHOD(Machine, "each item of any global size runs once, with the right ids") {
  need_kernels_to_run();
  const bool has_small_grid = GENERATE(false, true);
  CAPTURE(has_small_grid);
  const gc::Context context(has_small_grid ? with_small_grid(devices[0]) : devices[0]);
  const gc::Queue queue(context);
  const gc::Kernel visit = gc::Program(context, visit_source).kernel("visit");
  check_visits(queue, visit, {1009}, {});
  check_visits(queue, visit, {1009}, {32});
  check_visits(queue, visit, {5}, {32});
  check_visits(queue, visit, {33, 7}, {8, 4});
  check_visits(queue, visit, {3, 5, 9}, {2, 4, 4});
  check_visits(queue, visit, {1, 1, 130}, {1, 1, 128});
  check_visits(queue, visit, {3, 5, 2, 7}, {});
  check_visits(queue, visit, {3, 2, 3, 1, 2, 3, 2, 3}, {2, 1, 2, 1, 1, 2, 2, 2});
}

TEST_CASE_METHOD(Machine, "the groups that a launch picks fit a device whose own are narrow") {
  need_kernels_to_run();
  gc::Device narrow = with_small_grid(devices[0]);
  narrow.limits.group_shape[0] = 16;
  const gc::Context context(narrow);
  const gc::Queue queue(context);
  const gc::Kernel visit = gc::Program(context, visit_source).kernel("visit");
  check_visits(queue, visit, {40}, {});
  check_visits(queue, visit, {1009}, {});
  check_visits(queue, visit, {20, 3, 1, 2}, {});
  check_visits(queue, visit, {1009}, {32});
}

TEST_CASE_METHOD(Machine, "a local size may fit the group's total and not one axis") {
  need_kernels_to_run();
  gc::Device small = devices[0];
  small.limits.groups = {16, 16, 1};
  small.limits.group_shape = {8, 8, 1};
  small.limits.group_size = 64;
  const gc::Queue queue((gc::Context(small)));
  const gc::Program program(queue.context(), std::string(visit_source) + reduce_source);
  check_visits(queue, program.kernel("visit"), {11, 41}, {5, 10});  // No group has exactly 50.
  check_visits(queue, program.kernel("visit"), {5, 41}, {3, 16});

  const gc::Array<int> sums(queue, 2);
  const gc::Array<int> numbers(queue, counting(100));
  program.kernel("reduce")(queue, {100}, {64}, numbers, sums);
  CHECK(sums.to_vector(queue) == std::vector{63 * 64 / 2, (99 * 100 / 2) - (63 * 64 / 2)});
  CHECK_REFUSED(
      "has exactly the 50 items of this launch of kernel \"reduce\", which uses local memory",
      program.kernel("reduce")(queue, {100}, {50}, numbers, sums));
}

TEST_CASE_METHOD(Ready, "the groups that a launch picks grow taller so that it need not fold") {
  const std::vector<Simulation::Launch>& launches = simulated().launches;
  const gc::Program program(context,
                            "GC_KERNEL(guarded) { if (GC_INSIDE()) {} } GC_KERNEL(bare) {}");
  const auto group_for = [&](const char* kernel, const gc::Shape& global) {
    program.kernel(kernel)(queue, global, {});
    return launches.back().local;
  };
  using Three = std::array<unsigned, 3>;
  CHECK(group_for("guarded", {1024, 65535}) == Three{256, 1, 1});
  CHECK(group_for("guarded", {1024, 65537}) == Three{128, 2, 1});
  CHECK(group_for("guarded", {1024, 3, 200'000}) == Three{64, 1, 4});
  CHECK(group_for("bare", {1024, 65536}) == Three{128, 2, 1});
  // These fold. The first would get surplus items, and the second too narrow a group.
  CHECK(group_for("bare", {1024, 65537}) == Three{256, 1, 1});
  CHECK(group_for("guarded", {1024, 1'000'000}) == Three{256, 1, 1});
}

TEST_CASE_METHOD(Ready,
                 "small launches on a CPU share one shape of group, if surplus items are safe") {
  if (device.is_gpu) SKIP("a GPU does not compile for each shape");
  const gc::Program program(context, R"(
    #define STORE out[GC_GLOBAL_ID(0)] = get_local_size(0)
    GC_KERNEL(guarded, GC_GLOBAL int* out) { if (GC_INSIDE()) STORE; }
    GC_KERNEL(returns, GC_GLOBAL int* out) {
      const int i = GC_GLOBAL_ID(1) * 8 + GC_GLOBAL_ID(0);
      if (!GC_INSIDE()) return;
      STORE;
    }
    GC_KERNEL(bare, GC_GLOBAL int* out) { STORE; }
    GC_KERNEL(partly, GC_GLOBAL int* out) { if (GC_INSIDE()) *out = 0; STORE; }
    GC_KERNEL(late, GC_GLOBAL int* out) { STORE; if (!GC_INSIDE()) return; }
    GC_KERNEL(chosen, GC_GLOBAL int* out) {
    #ifdef RAGGED
      if (!GC_INSIDE()) return;
    #endif
      STORE;
    })");
  const gc::Array<int> out(queue, 120);
  const auto width_for = [&](const char* kernel, const gc::Shape& global) {
    program.kernel(kernel)(queue, global, {}, out);
    return out.to_vector(queue)[0];
  };
  for (const int size : {1, 101, 120}) CHECK(width_for("guarded", {size}) == 256);
  for (const int size : {101, 120}) CHECK(width_for("guarded", {size, 1}) == 128);
  CHECK(width_for("returns", {101}) == 256);
  for (const char* kernel : {"bare", "partly", "late", "chosen"})
    CHECK(width_for(kernel, {1}) == 1);
}

TEST_CASE_METHOD(Ready, "a kernel that reads only dimension 0 is guarded in the others too") {
  need_kernels_to_run();
  const std::string beside = GENERATE("", visit_source);
  const gc::Program program(
      context,
      "GC_KERNEL(count, GC_GLOBAL int* n) { if (GC_INSIDE()) GC_ATOMIC_ADD(n, 1); }" + beside);
  for (const auto& [global, local] :
       {std::pair<gc::Shape, gc::Shape>{{5}, {4}}, {{5, 1, 3}, {4, 2, 2}}}) {
    const gc::Array<int> count(queue, std::array{0});
    program.kernel("count")(queue, global, local, count);
    CHECK(count.to_vector(queue)[0] == static_cast<int>(global.count()));
  }
}

TEST_CASE_METHOD(Ready, "a launch runs past the device's own grid") {
  need_kernels_to_run();
  if (name == "oclgrind") SKIP("Oclgrind is too slow");
  check_visits(queue, gc::Program(context, visit_source).kernel("visit"), {2, 70'001}, {2, 1});

  // This launch has more than 2^32 items, which is too slow for a CPU. One in 2^28 leaves a mark.
  if (!is_real_gpu()) return;
  const gc::Program program(context, R"(
    GC_KERNEL(mark, GC_GLOBAL GC_UINT64* marks) {
      const GC_UINT64 id = GC_GLOBAL_ID(0);
      if (GC_INSIDE() && (id & 0xFFFFFFF) == 0) marks[id >> 28] += id + 1;
    })");
  std::vector<std::uint64_t> expected(40);
  const gc::Array<std::uint64_t> marks(queue, expected);
  program.kernel("mark")(queue, {(33ULL << 28U) + 1}, {}, marks);
  for (std::uint64_t index = 0; index <= 33; ++index) expected[index] = (index << 28U) + 1;
  CHECK(marks.to_vector(queue) == expected);
}

TEST_CASE_METHOD(Machine, "a reduction in local memory matches the CPU's") {
  need_kernels_to_run();
  const gc::Context context(GENERATE(false, true) ? with_small_grid(devices[0]) : devices[0]);
  const gc::Queue queue(context);
  const gc::Kernel reduce = gc::Program(context, reduce_source).kernel("reduce");
  const std::vector<int> numbers = counting(5003, -700);
  gc::Array<int> level(queue, numbers);
  while (level.size() > 1) {
    const gc::Array<int> sums(queue, (level.size() + 63) / 64);
    reduce(queue, level.shape(), {64}, level, sums);
    level = sums;
  }
  CHECK(level.to_vector(queue)[0] == std::accumulate(numbers.begin(), numbers.end(), 0));
}

TEST_CASE_METHOD(Machine, "a tiled matrix product matches the CPU's") {
  need_kernels_to_run();
  const gc::Context context(GENERATE(false, true) ? with_small_grid(devices[0]) : devices[0]);
  const gc::Queue queue(context);
  constexpr std::size_t rows = 21;
  constexpr std::size_t columns = 35;
  constexpr unsigned inner = 19;
  // Small whole numbers, so that every order of summing is exact.
  std::mt19937 random(1);
  std::vector<float> a(rows * inner);
  std::vector<float> b(inner * columns);
  for (auto* matrix : {&a, &b}) {
    std::ranges::generate(*matrix, [&] { return static_cast<float>(random() % 19) - 9; });
  }
  std::vector<float> expected(rows * columns);
  for (std::size_t cell = 0; cell < expected.size(); ++cell) {
    for (std::size_t k = 0; k < inner; ++k) {
      expected[cell] += a[(cell / columns * inner) + k] * b[(k * columns) + (cell % columns)];
    }
  }
  const gc::Array<float> c(queue, {columns, rows});
  gc::Program(context, product_source, with_tiles())
      .kernel("product")(queue, c.shape(), {8, 8}, c, gc::Array<float>(queue, a),
                         gc::Array<float>(queue, b), inner);
  CHECK(c.to_vector(queue) == expected);
}

TEST_CASE_METHOD(Ready, "values of each size, structures and no arguments reach a kernel") {
  need_kernels_to_run();
  struct Pair {
    float scale;
    std::int32_t shift;
  };
  const gc::Program program(context, R"(
    typedef struct { float scale; int shift; } Pair;
    GC_KERNEL(nothing) {}
    GC_KERNEL(mix, char small, GC_GLOBAL GC_INT64* out, short middle, GC_INT64 large, Pair pair) {
      *out = small + middle + large + (int)(pair.scale * 4) + pair.shift;
    })");
  const gc::Array<std::int64_t> out(queue, 1);
  program.kernel("nothing")(queue, {1}, {});
  program.kernel("mix")(queue, {1}, {}, char{1}, out, short{20}, std::int64_t{1} << 40U,
                        Pair{75.F, 4000});
  CHECK(out.to_vector(queue)[0] == 1 + 20 + (std::int64_t{1} << 40U) + (75L * 4) + 4000);
}

TEST_CASE_METHOD(Ready, "a native kernel may have no parameters") {
  need_kernels_to_run();
  gc::Program::Options options;
  if (GENERATE(false, true)) options.headers["unused.h"] = "";
  const std::string head = backend == gc::Backend::opencl ? "kernel" : "extern \"C\" __global__";
  const gc::Program program(context, head + " void nothing() {}" + add_source, options);
  const gc::Array<int> a(queue, counting(3));
  program.kernel("nothing")(queue, {1}, {});
  program.kernel("add")(queue, {3}, {}, a, a);
  CHECK(a.to_vector(queue) == std::vector{0, 2, 4});
}

TEST_CASE_METHOD(Ready, "a native kernel gets exactly its global size") {
  need_kernels_to_run();
  const gc::Kernel fill = gc::Program(context, native_fill_source(backend)).kernel("fill");
  for (const std::size_t count : {1000, 257, 1}) {
    const gc::Array<int> out(queue, std::vector(1100, 0));
    fill(queue, {count}, {}, out, 9);
    CHECK(std::ranges::count(out.to_vector(queue), 9) == static_cast<long>(count));
  }
}

TEST_CASE_METHOD(Ready, "an OpenCL kernel gets the local size that it requires") {
  need(gc::Backend::opencl);
  const gc::Kernel kernel = gc::Program(context, R"(
    __attribute__((reqd_work_group_size(4, 2, 1))) GC_KERNEL(fixed, GC_GLOBAL int* out) {
      if (GC_INSIDE()) out[GC_GLOBAL_ID(0)] = get_local_size(0) * 10 + get_local_size(1);
    })")
                                .kernel("fixed");
  const gc::Array<int> out(queue, 6);
  const std::vector all_in_groups_of_4_by_2(6, (4 * 10) + 2);
  kernel(queue, {6}, {}, out);
  CHECK(out.to_vector(queue) == all_in_groups_of_4_by_2);
  CHECK_REFUSED("requires the local size {4, 2}, not {8}", kernel(queue, {8}, {8}, out));
  CHECK_REFUSED("requires the local size", kernel(queue, {4, 2, 1, 2}, {4, 2, 1, 2}, out));
  out.write(queue, std::vector(6, 0));
  kernel(queue, {6, 1, 1}, {4, 2, 1}, out);
  CHECK(out.to_vector(queue) == all_in_groups_of_4_by_2);
}

TEST_CASE_METHOD(Ready, "the driver gets a plain grid if that fits, and else pieces that do") {
  using Three = std::array<unsigned, 3>;
  const std::vector<Simulation::Launch>& launches = simulated().launches;
  const gc::Kernel nothing = gc::Program(context, "GC_KERNEL(nothing) {}").kernel("nothing");
  nothing(queue, {1000, 3}, {});
  REQUIRE(launches.size() == 1);
  constexpr unsigned default_group = 256;
  CHECK(launches[0].groups == Three{(1000 + default_group - 1) / default_group, 3, 1});
  CHECK(launches[0].local == Three{default_group, 1, 1});

  nothing(queue, {1ULL << 20U, 1ULL << 20U}, {16, 4});
  constexpr unsigned folded_group = 16 * 4;
  std::uint64_t items = 0;
  for (const Simulation::Launch& launch : std::span(launches).subspan(1)) {
    REQUIRE(launch.local == Three{folded_group, 1, 1});
    REQUIRE(launch.groups[0] <=
            std::min(device.limits.groups[0], device.limits.items / folded_group));
    items += std::uint64_t{launch.groups[0]} * launch.groups[1] * launch.groups[2] * folded_group;
  }
  CHECK(items == 1ULL << 40U);
}

}  // namespace gpushim::test
