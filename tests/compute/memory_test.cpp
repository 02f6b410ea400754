#include <gpushim/opencl.hpp>

#include <span>

#include "compute/machine.hpp"

namespace gpushim::test {

TEST_CASE_METHOD(Ready, "a buffer is written and read at any offset") {
  const gc::Buffer buffer(queue, 10);
  CHECK(buffer.size() == 10);
  CHECK(buffer.device() == device);
  buffer.write(queue, "0123456789", 10);
  buffer.write(queue, "abc", 3, 3);
  std::string back(7, ' ');
  buffer.read(queue, back.data(), 7, 1);
  CHECK(back == "12abc67");
}

TEST_CASE_METHOD(Ready, "a region of a region is the same memory, and keeps it alive") {
  const std::size_t step = device.limits.alignment / sizeof(int);
  std::optional<gc::Array<int>> whole(std::in_place, queue, counting(8 * step));
  const gc::Buffer outer = whole->buffer().region(2 * step * sizeof(int), 5 * step * sizeof(int));
  const gc::Array<int> inner(outer.region(step * sizeof(int), 3 * sizeof(int)), 3);
  const int first = static_cast<int>(3 * step);
  CHECK(inner.to_vector(queue) == counting(3, first));

  std::vector<int> expected = counting(8 * step);
  inner.write(queue, std::array{-1, -2, -3});
  // Adding the region to itself doubles it, where kernels run.
  if (!simulation) gc::Program(context, add_source).kernel("add")(queue, {3}, {}, inner, inner);
  for (int index = 0; index < 3; ++index)
    expected[first + index] = -(index + 1) * (simulation ? 1 : 2);
  CHECK(whole->to_vector(queue) == expected);
  whole.reset();
  CHECK(inner.to_vector(queue).back() == expected[first + 2]);
}

TEST_CASE_METHOD(Ready, "copies on a device and between two, blocking or not", "[simulated-hip]") {
  const gc::Blocking blocking = GENERATE(gc::Blocking::yes, gc::Blocking::no);
  const gc::Queue last(context, devices.back());
  const std::vector<int> numbers = counting(5000);
  const gc::Array<int> first(queue, {50, 100}, numbers);
  const gc::Array<int> second(queue, first.shape());
  const gc::Array<int> third(last, first.shape());
  second.copy_from(queue, first, blocking);
  third.copy_from(queue, second, blocking);
  if (blocking == gc::Blocking::no) queue.finish();
  CHECK(third.to_vector(last) == numbers);
}

TEST_CASE_METHOD(Ready, "two regions of one buffer are copied unless they overlap") {
  const std::size_t step = device.limits.alignment;
  const gc::Array<char> text(queue, std::string(step, 'a') + std::string(2 * step, 'b'));
  const gc::Buffer& whole = text.buffer();
  whole.region(step, step).copy_from(queue, whole.region(0, step));
  CHECK(text.to_vector(queue)[(2 * step) - 1] == 'a');
  CHECK(text.to_vector(queue)[2 * step] == 'b');
  CHECK_REFUSED("overlap",
                whole.region(step, step + 1).copy_from(queue, whole.region(0, step + 1)));
  CHECK_REFUSED("overlap", whole.copy_from(queue, whole));
}

TEST_CASE_METHOD(Ready, "a buffer can be freed while another device still copies from it",
                 "[simulated-hip]") {
  need_two_devices();
  const gc::Queue second(context, devices[1]);
  const gc::Array<int> there(second, 100);
  there.copy_from(second, gc::Array<int>(queue, counting(100)), gc::Blocking::no);
  CHECK(there.to_vector(second) == counting(100));
}

TEST_CASE_METHOD(Ready, "an array takes any contiguous container of its type") {
  struct Point {
    float x;
    short y;
  };
  const std::array<Point, 2> points{{{1.5F, 2}, {3.5F, 4}}};
  const gc::Array<Point> array(queue, std::span(points));
  CHECK(array.shape() == gc::Shape(2));
  CHECK(array.buffer().size() == sizeof points);
  CHECK(array.to_vector(queue)[1].y == 4);
}

TEST_CASE_METHOD(Ready, "a write of a temporary blocks even when told not to") {
  const gc::Array<int> array(queue, 1000);
  std::vector<int> temporary = counting(1000);
  int* const storage = temporary.data();
  array.write(queue, std::move(temporary), gc::Blocking::no);
  *storage = -1;
  CHECK(array.to_vector(queue) == counting(1000));
}

TEST_CASE_METHOD(Ready, "empty arrays and launches do nothing") {
  const gc::Array<int> empty(queue, std::vector<int>());
  const gc::Array<int> pooled(queue, 0, gc::Pool(queue).during(0, 0));
  pooled.copy_from(queue, empty);
  const gc::Kernel add = gc::Program(context, add_source).kernel("add");
  add(queue, empty.shape(), {}, empty, pooled);
  add(queue, {4, 0, 2, 2}, {2, 2, 2, 2}, empty, empty);
  CHECK(empty.to_vector(queue).empty());
  CHECK(gc::Buffer(queue, 5).region(5, 0).size() == 0);
  if (simulation) CHECK(simulation->launches.empty());
}

TEST_CASE_METHOD(Ready, "an array's memory comes from the user's allocator") {
  gc::Buffer arena(queue, 4096);
  std::size_t asked = 0;
  const gc::Allocator oversized = [&](const gc::Queue& /*queue*/, std::size_t size) {
    asked = size;
    return arena;
  };
  const gc::Array<int> array(queue, {2, 3}, counting(6, 10), oversized);
  CHECK(asked == 6 * sizeof(int));
  CHECK(array.buffer().size() == 6 * sizeof(int));
  CHECK(gc::Array<int>(arena, 2).to_vector(queue) == counting(2, 10));
  CHECK_REFUSED("needs 8000 bytes, and its buffer has 4096",
                gc::Array<int>(queue, 2000, oversized));
  const gc::Queue foreign((gc::Context(device)));
  CHECK_REFUSED("the allocator's buffer belongs to another context",
                gc::Array<int>(foreign, 1, oversized));
}

TEST_CASE_METHOD(Ready, "a region starts at any byte, and is written, read and copied there") {
  const gc::Array<char> text(queue, std::string(400, '.'));
  const gc::Buffer& whole = text.buffer();
  const gc::Buffer odd = whole.region(101, 200).region(2, 5);
  odd.write(queue, "hello", 5);
  whole.region(0, 5).copy_from(queue, odd);
  whole.region(394, 5).copy_from(queue, whole.region(0, 5));
  std::string expected(400, '.');
  for (const std::size_t offset : {0, 103, 394}) expected.replace(offset, 5, "hello");
  CHECK(text.to_vector(queue) == std::vector(expected.begin(), expected.end()));
  CHECK(gc::Array<char>(odd, 2).to_vector(queue) == std::vector{'h', 'e'});
  if (backend == gc::Backend::opencl) {
    CHECK_REFUSED("the region starts at byte 103 of its memory", odd.native());
  } else {
    CHECK(std::uintptr_t{odd.native()} == std::uintptr_t{whole.native()} + 103);
  }
}

TEST_CASE_METHOD(Ready, "a slice is a run of an array's last dimension") {
  const gc::Array<int> grid(queue, {3, 5}, counting(15));
  const gc::Array<int> rows = grid.slice(1, 3);
  CHECK(rows.shape() == gc::Shape(3, 3));
  CHECK(rows.to_vector(queue) == counting(9, 3));
  rows.slice(2, 1).copy_from(queue, grid.slice(0, 1));
  CHECK(grid.slice(3, 2).to_vector(queue) == std::vector{0, 1, 2, 12, 13, 14});
  CHECK(grid.slice(5, 0).size() == 0);
}

TEST_CASE_METHOD(Ready, "an OpenCL region is copied through its own sub-buffer, not its parent") {
  need(gc::Backend::opencl);
  const gc::Buffer region = gc::Buffer(queue, 4096).region(device.limits.alignment, 4);
  std::vector<gc::Handle> used;
  const auto noting = [&](auto real, cl_command_queue on, cl_mem memory, auto... rest) {
    used.emplace_back(memory);
    return real(on, memory, rest...);
  };
  const Override writes(GPUSHIM_FUNCTION(opencl, clEnqueueWriteBuffer), noting);
  const Override reads(GPUSHIM_FUNCTION(opencl, clEnqueueReadBuffer), noting);
  int number = 7;
  region.write(queue, &number, sizeof number);
  region.read(queue, &number, sizeof number);
  CHECK(used == std::vector{region.native(), region.native()});
}

TEST_CASE_METHOD(Ready, "a fill repeats a pattern of any size, from any byte") {
  const std::string pattern =
      GENERATE("a", "ab", "abc", "abcd", "abab", "aaaaaaaa", "abcdefgh", "abcdefghijkl");
  CAPTURE(pattern);
  const gc::Array<char> text(queue, 600);
  for (const std::size_t offset : {0, 1, 2, 4, 128}) {
    CAPTURE(offset);
    constexpr std::size_t count = 37;
    text.fill(queue, '.', gc::Blocking::no);
    text.buffer()
        .region(offset, count * pattern.size())
        .fill(queue, std::string(pattern).data(), pattern.size(), gc::Blocking::no);
    std::string expected(text.size(), '.');
    for (std::size_t index = 0; index < count; ++index)
      expected.replace(offset + (index * pattern.size()), pattern.size(), pattern);
    const std::vector<char> filled = text.to_vector(queue);
    CHECK(std::string(filled.begin(), filled.end()) == expected);
  }
}

TEST_CASE_METHOD(Ready, "an array is filled with a value of its type") {
  const gc::Array<double> array(queue, {7, 143});
  array.fill(queue, 0.1);
  CHECK(array.to_vector(gc::Queue(context)) == std::vector(1001, 0.1));
  gc::Array<double>(queue, 0).fill(queue, 1);
}

TEST_CASE_METHOD(Ready, "a pinned array is a container that every device copies",
                 "[simulated-hip]") {
  const gc::Queue last(context, devices.back());
  const gc::PinnedArray<int> from(context, 1000);
  const gc::PinnedArray<int> to(context, from.size());
  std::iota(from.begin(), from.end(), 5);
  const gc::Array<int> array(last, from.size());
  array.write(last, from, gc::Blocking::no);
  array.read(last, to, gc::Blocking::no);
  last.finish();
  CHECK(std::vector(to.begin(), to.end()) == counting(1000, 5));
  CHECK(to[999] == 1004);
  CHECK(gc::PinnedArray<int>(context, 0).size() == 0);
}

TEST_CASE_METHOD(Ready, "a pinned array can be destroyed while a copy still reads it",
                 "[simulated-hip]") {
  const gc::Queue last(context, devices.back());
  const gc::Array<int> array(last, 100'000);  // AMD's model cannot copy much more to a vector.
  // On OpenCL the copy's queue may even be gone, and be of another context than the array.
  const bool is_loose = backend == gc::Backend::opencl && GENERATE(false, true);
  {
    const gc::PinnedArray<int> from(is_loose ? gc::Context(device) : context, array.size());
    std::iota(from.begin(), from.end(), 0);
    array.write(is_loose ? gc::Queue::wrap(context, last.native()) : last, from, gc::Blocking::no);
  }
  CHECK((array.to_vector(last) == counting(array.size())));
}

TEST_CASE_METHOD(Ready,
                 "a temporary span is copied without blocking, and a temporary array is not") {
  simulated();
  const gc::Array<int> array(queue, 2);
  std::vector host{1, 2};
  array.write(queue, std::span(host), gc::Blocking::no);
  host[0] = 7;  // The simulation copies only when the host waits.
  CHECK(array.to_vector(queue) == std::vector{7, 2});

  // A span of constants may be of a temporary.
  array.write(queue, std::span<const int>(host), gc::Blocking::no);
  host[1] = 8;
  CHECK(array.to_vector(queue) == std::vector{7, 2});
  host[1] = 2;

  std::array inside{3, 4};
  array.write(queue, std::move(inside), gc::Blocking::no);  // NOLINT(performance-move-const-arg)
  inside.fill(0);                                           // NOLINT(bugprone-use-after-move)
  array.read(queue, std::span(host), gc::Blocking::no);
  CHECK(host == std::vector{7, 2});
  queue.finish();
  CHECK(host == std::vector{3, 4});
}

}  // namespace gpushim::test
