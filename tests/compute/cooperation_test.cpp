// Atomics, sub-groups, local memory that the launch sizes, and launch bounds.
#include <algorithm>

#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

// Each item offers its id less 100. Cells 0 to 2 get them directly, and cell 3 through local
// memory.
constexpr const char* atomics_source = R"(
#define REAL(name, T, more) GC_KERNEL(name, GC_GLOBAL T* cells, GC_GLOBAL T* swapped) { \
  GC_SHARED T sum; \
  const T mine = (T)((int)GC_GLOBAL_ID(0) - 100); \
  if (GC_LOCAL_ID(0) == 0) sum = 0; \
  GC_BARRIER(); \
  GC_ATOMIC_ADD(&sum, 1); \
  GC_ATOMIC_ADD(&cells[0], mine); \
  GC_ATOMIC_MIN(&cells[1], mine); \
  GC_ATOMIC_MAX(&cells[2], mine); \
  swapped[GC_GLOBAL_ID(0)] = GC_ATOMIC_EXCHANGE(&cells[4], mine); \
  more \
  GC_BARRIER(); \
  if (GC_LOCAL_ID(0) == 0) GC_ATOMIC_ADD(&cells[3], sum); \
}
#define INTEGER(name, T) REAL(name, T, \
  GC_ATOMIC_AND(&cells[5], mine | 5); GC_ATOMIC_OR(&cells[6], mine & 6); GC_ATOMIC_XOR(&cells[7], mine); \
  if (GC_ATOMIC_COMPARE_EXCHANGE(&cells[8], 7, 9) == 7) GC_ATOMIC_ADD(&cells[9], 1);)
REAL(of_float, float, )
REAL(of_double, double, )
INTEGER(of_int, int)
INTEGER(of_unsigned, unsigned)
INTEGER(of_long, int64_t)
INTEGER(of_ulong, uint64_t))";

template <typename Number>
void check_atomics(const gc::Queue& queue, const gc::Kernel& kernel) {
  constexpr int items = 192;
  std::vector<Number> expected(10, 7);
  const gc::Array<Number> cells(queue, expected);
  const gc::Array<Number> swapped(queue, items);
  kernel(queue, {items}, {64}, cells, swapped);
  std::vector<Number> offered{7};
  for (int id = 0; id < items; ++id) {
    const auto mine = static_cast<Number>(id - 100);
    offered.push_back(mine);
    expected[0] += mine;
    expected[1] = std::min(expected[1], mine);
    expected[2] = std::max(expected[2], mine);
    expected[3] += 1;
    if constexpr (std::is_integral_v<Number>) {
      expected[5] &= mine | 5;
      expected[6] |= mine & 6;
      expected[7] ^= mine;
      expected[8] = 9;
      expected[9] = 7 + 1;
    }
  }
  std::vector<Number> found = cells.to_vector(queue);
  // Every value went through cell 4 exactly once.
  std::vector<Number> seen = swapped.to_vector(queue);
  seen.push_back(std::exchange(found[4], 7));
  CHECK(std::ranges::is_permutation(seen, offered));
  CHECK(found == expected);
}

}  // namespace

TEST_CASE_METHOD(Ready, "atomics of each type work on global and local memory") {
  const gc::Program program(context, atomics_source);
  need_kernels_to_run();
  check_atomics<float>(queue, program.kernel("of_float"));
  check_atomics<double>(queue, program.kernel("of_double"));
  check_atomics<int>(queue, program.kernel("of_int"));
  check_atomics<unsigned>(queue, program.kernel("of_unsigned"));
  check_atomics<std::int64_t>(queue, program.kernel("of_long"));
  check_atomics<std::uint64_t>(queue, program.kernel("of_ulong"));
}

TEST_CASE_METHOD(Ready, "shuffles move values within a sub-group, whatever its size") {
  gc::Program::Options options;
  // Intel has the standard's extension in OpenCL C 3.0, and its own before that.
  if (name == "intel" && GENERATE(false, true)) options.flags = {"-cl-std=CL3.0"};
  const gc::Program program(context, R"(
    GC_KERNEL(shuffle, GC_GLOBAL GC_INT64* out, GC_GLOBAL int* total) {
      const int id = GC_GLOBAL_ID(0);
      out += 6 * id;
      out[0] = GC_SUBGROUP_SIZE();
      out[1] = GC_SUBGROUP_LANE();
      out[2] = GC_SHUFFLE(-((GC_INT64)id << 33) - 1, 0);
      out[3] = (GC_INT64)GC_SHUFFLE_UP((float)id, 1);
      out[4] = (GC_INT64)GC_SHUFFLE_DOWN((double)id, 2);
      out[5] = GC_SHUFFLE_XOR((size_t)id, 1);
      int sum = id;
      for (unsigned step = GC_SUBGROUP_SIZE() / 2; step != 0; step /= 2) sum += GC_SHUFFLE_DOWN(sum, step);
      if (GC_SUBGROUP_LANE() == 0) GC_ATOMIC_ADD(total, sum);
    })",
                            options);
  need_kernels_to_run();
  constexpr std::int64_t items = 256;
  const gc::Array<std::int64_t> out(queue, {6, items});
  const gc::Array<int> total(queue, std::array{0});
  program.kernel("shuffle")(queue, {items}, {128}, out, total);
  CHECK(total.to_vector(queue)[0] == items * (items - 1) / 2);

  const std::vector<std::int64_t> found = out.to_vector(queue);
  const std::int64_t size = found[0];
  // PoCL and Mesa have shuffles only in their newer versions.
  if (name != "pocl" && name != "rusticl") CHECK((size > 1) == (name != "oclgrind"));
  std::vector<std::int64_t> expected;
  for (std::int64_t id = 0; id < items; ++id) {
    const std::int64_t lane = id % size;
    const auto id_at = [&](std::int64_t other) {
      return other >= 0 && other < size ? id - lane + other : id;
    };
    expected.insert(expected.end(), {size, lane, -(id_at(0) << 33) - 1, id_at(lane - 1),
                                     id_at(lane + 2), id_at(lane ^ 1)});
  }
  CHECK(found == expected);
}

TEST_CASE_METHOD(Ready, "a launch sizes a kernel's local memory") {
  gc::Program::Options options;
  options.constants["first"] = std::array{1000};
  const gc::Program program(context, std::string(add_source) + R"(
    GC_KERNEL(reverse, GC_GLOBAL int* values) {
      GC_SHARED_DYNAMIC(int, tile);
      tile[GC_LOCAL_ID(0)] = values[GC_GLOBAL_ID(0)];
      GC_BARRIER();
      values[GC_GLOBAL_ID(0)] = tile[GC_LOCAL_SIZE(0) - 1 - GC_LOCAL_ID(0)] + first[0];
    })",
                            options);
  const gc::Kernel reverse = program.kernel("reverse");
  const gc::Array<int> values(queue, counting(7));
  const gc::LocalMemory three(3 * sizeof(int));
  CHECK_REFUSED("its last argument must be a LocalMemory", reverse(queue, {6}, {3}, values));
  CHECK_REFUSED("must come last", reverse(queue, {6}, {3}, three, values));
  CHECK_REFUSED("bytes of local memory",
                reverse(queue, {6}, {3}, values, gc::LocalMemory(device.limits.local_memory + 1)));
  need_kernels_to_run();
  reverse(queue, {6}, {3}, values, three);
  CHECK(values.to_vector(queue) == std::vector{1002, 1001, 1000, 1005, 1004, 1003, 6});
  // This one is folded, and on OpenCL has offsets too.
  reverse(queue, {6, 1, 1, 1}, {6, 1, 1, 1}, values.slice(1, 6), gc::LocalMemory(6 * sizeof(int)));
  program.kernel("add")(queue, {1}, {1}, values, values);
  CHECK(values.to_vector(queue) == std::vector{2004, 1006, 2003, 2004, 2005, 2000, 2001});
}

TEST_CASE_METHOD(Ready, "a native kernel takes local memory too") {
  need_kernels_to_run();
  const gc::Program program(context, backend == gc::Backend::opencl ? R"(
    kernel void swap(global int* out, local int* tile) {
      tile[get_local_id(0)] = get_local_id(0);
      barrier(CLK_LOCAL_MEM_FENCE);
      out[get_local_id(0)] = tile[1 - get_local_id(0)];
    })"
                                                                    : R"(
    extern __shared__ uint4 gc_dynamic[];
    extern "C" __global__ void swap(int* out) {
      gc_dynamic[threadIdx.x].x = threadIdx.x;
      __syncthreads();
      out[threadIdx.x] = gc_dynamic[1 - threadIdx.x].x;
    })");
  const gc::Array<int> out(queue, 2);
  program.kernel("swap")(queue, {2}, {2}, out, gc::LocalMemory(32));
  CHECK(out.to_vector(queue) == std::vector{1, 0});
}

TEST_CASE_METHOD(Ready, "local memory past the device's limit throws, and up to it works") {
  need_kernels_to_run();
  const auto with_bytes = [&](std::uint64_t size) {
    gc::Program::Options options;
    options.flags = {"-DCOUNT=" + std::to_string(size / sizeof(int))};
    const gc::Program program(context, R"(
      GC_KERNEL(large, GC_GLOBAL int* out, int index) {
        GC_SHARED int low[COUNT / 2];
        GC_SHARED int high[COUNT / 2];
        for (int i = 0; i < COUNT / 2; i += 64) low[i] = high[i] = i;
        GC_BARRIER();
        *out = low[index] + high[index];
      })",
                              options);
    return output_of<int>(program.kernel("large"), queue, 1, 128)[0];
  };
  // Some compilers refuse it themselves.
  CHECK_THAT(message_of<std::exception>([&] { with_bytes(device.limits.local_memory * 3 / 2); }),
             Catch::Matchers::ContainsSubstring("local memory") ||
                 Catch::Matchers::ContainsSubstring("shared data"));
  CHECK(with_bytes(device.limits.local_memory) == 2 * 128);
}

TEST_CASE_METHOD(Ready, "a kernel's launch bound limits its groups") {
  need_kernels_to_run();
  const gc::Kernel kernel = gc::Program(context, R"(
    #define ITEMS 32
    GC_BOUNDED_KERNEL(bounded, 2 * ITEMS, GC_GLOBAL int* out) {
      if (GC_INSIDE()) out[GC_GLOBAL_ID(0)] = GC_LOCAL_SIZE(0);
    })")
                                .kernel("bounded");
  CHECK(kernel.max_group_size(device) == 64);
  const gc::Array<int> out(queue, 300);
  kernel(queue, {300}, {}, out);
  CHECK(out.to_vector(queue) == std::vector(300, 64));
  kernel(queue, {300}, {10}, out);
  CHECK(out.to_vector(queue) == std::vector(300, 10));
  CHECK_REFUSED("more than the 64 items", kernel(queue, {300}, {65}, out));
}

}  // namespace gpushim::test
