// An array and a launch over several devices. A machine with one device uses it three times.
#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

struct Split : Ready {
  const std::vector<gc::Queue> queues{queue, gc::Queue(context, devices.back()),
                                      gc::Queue(context)};
};

}  // namespace

TEST_CASE_METHOD(Split, "an array is split along its last dimension", "[simulated-hip]") {
  const gc::SplitArray<int> array(queues, {2, 8}, counting(16));
  CHECK(array.starts() == std::vector<std::uint64_t>{0, 3, 6});
  CHECK(array.parts()[1].buffer().device() == devices.back());
  CHECK(array.parts()[1].to_vector(queues[1]) == counting(6, 6));
  CHECK(array.parts()[2].shape() == gc::Shape(2, 2));
  array.write(counting(16, 100), gc::Blocking::no);
  CHECK(array.to_vector() == counting(16, 100));
  CHECK(gc::SplitArray<int>(queues, 2, counting(2)).to_vector() == counting(2));
  CHECK_REFUSED("the host's has 15", array.write(counting(15)));
  CHECK_REFUSED("at least one queue", gc::SplitArray<int>({}, 2));
}

TEST_CASE_METHOD(Split,
                 "a split launch gives each queue its part, its element, and the shared values") {
  const gc::Kernel kernel = gc::Program(context, R"(
    GC_KERNEL(rows, GC_GLOBAL int* out, GC_UINT64 first_row, GC_GLOBAL const int* table, int scale) {
      if (!GC_INSIDE()) return;
      out[GC_GLOBAL_ID(1) * 2 + GC_GLOBAL_ID(0)] = scale * (first_row + GC_GLOBAL_ID(1)) + table[GC_GLOBAL_ID(0)];
    })")
                                .kernel("rows");
  const gc::SplitArray<int> out(queues, {2, 4});
  std::vector<gc::Array<int>> tables;
  tables.reserve(queues.size());
  for (const gc::Queue& each : queues) tables.emplace_back(each, std::array{1, 2});
  gc::launch_split(kernel, queues, out.shape(), {}, out, out.starts(), tables, 10);
  if (simulation) {
    CHECK(simulation->launches.at(1).device == 1);
  } else {
    CHECK(out.to_vector() == std::vector{1, 2, 11, 12, 21, 22, 31, 32});
  }
  CHECK_REFUSED("split differently",
                gc::launch_split(kernel, queues, {2, 5}, {}, out, out.starts(), tables, 10));
  tables.pop_back();
  CHECK_REFUSED("an argument has 2 parts, and the launch has 3 queues",
                gc::launch_split(kernel, queues, out.shape(), {}, out, out.starts(), tables, 10));
}

}  // namespace gpushim::test
