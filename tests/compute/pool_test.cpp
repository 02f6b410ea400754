#include <random>

#include "compute/machine.hpp"

namespace gpushim::test {

TEST_CASE_METHOD(Ready, "buffers that are never live together share storage") {
  const gc::Pool pool(queue);
  constexpr std::size_t array_bytes = 1024 * sizeof(int);
  // A chain, in which each step reads the last one's output.
  std::vector<gc::Array<int>> chain;
  chain.reserve(6);
  for (std::size_t step = 0; step < 6; ++step)
    chain.emplace_back(queue, 1024, pool.during(step, step + 1));
  const gc::Pool::Statistics statistics = pool.statistics();
  CHECK(statistics.buffers == 6);
  CHECK(statistics.requested == 6 * array_bytes);
  CHECK(statistics.blocks == 1);
  CHECK(statistics.allocated == 2 * array_bytes);

  const gc::Kernel add = gc::Program(context, add_source).kernel("add");
  chain[0].write(queue, counting(1024));
  for (std::size_t step = 1; step < chain.size(); ++step) {
    chain[step].copy_from(queue, chain[step - 1], gc::Blocking::no);
    add(queue, {1024}, {}, chain[step], chain[step - 1]);
  }
  // Each of the five steps doubles the numbers, where kernels run.
  const int factor = simulation ? 1 : 2 * 2 * 2 * 2 * 2;
  CHECK(chain.back().to_vector(queue)[1023] == 1023 * factor);
}

TEST_CASE_METHOD(Ready, "small buffers fill a large one's place, whichever was asked for first") {
  const gc::Pool pool(queue);
  const gc::Buffer left = pool.during(0, 0)(queue, 4096);
  const gc::Buffer right = pool.during(0, 0)(queue, 4096);
  const gc::Buffer large = pool.during(1, 1)(queue, 8192);
  CHECK(pool.statistics().allocated == large.size());
}

TEST_CASE_METHOD(Ready, "buffers that are live together never overlap, as others come and go") {
  struct Temporary {
    gc::Array<int> array;
    std::size_t first;
    std::size_t last;
    int mark;
  };
  const gc::Pool pool(queue);
  std::mt19937 random(7);
  std::vector<Temporary> all;
  for (int round = 0; round < 4; ++round) {
    std::erase_if(all, [&](const Temporary&) { return random() % 2 == 0; });
    for (int index = 0; index < 15; ++index) {
      const std::size_t first = random() % 10;
      const std::size_t last = first + (random() % 3);
      all.push_back({gc::Array<int>(queue, 1 + (random() % 3000), pool.during(first, last)), first,
                     last, (round * 100) + index});
    }
    for (std::size_t step = 0; step < 12; ++step) {
      for (const auto& [array, first, last, mark] : all) {
        if (first == step) array.write(queue, std::vector(array.size(), mark));
      }
      for (const auto& [array, first, last, mark] : all) {
        if (last == step) REQUIRE(array.to_vector(queue) == std::vector(array.size(), mark));
      }
    }
    CHECK(pool.statistics().buffers == all.size());
    CHECK(pool.statistics().allocated < pool.statistics().requested);
  }
}

TEST_CASE_METHOD(Ready, "a pool reuses a dead buffer's place, and trim frees it") {
  const gc::Pool pool(queue);
  constexpr std::size_t array_bytes = 1024 * sizeof(int);
  const auto used = [&] { return gc::Array<int>(queue, counting(1024), pool.during(0, 9)); };
  used();
  std::optional<gc::Buffer> region = used().buffer().region(0, 8);
  pool.trim();
  CHECK(pool.statistics().allocated == array_bytes);
  used();
  CHECK(pool.statistics().allocated == 2 * array_bytes);
  region.reset();
  pool.trim();
  CHECK(pool.statistics().blocks == 0);
}

TEST_CASE_METHOD(Machine, "a pool makes no block that is larger than the device allows") {
  devices[0].limits.allocation = 8192;
  const gc::Queue queue((gc::Context(devices[0])));
  const gc::Pool pool(queue);
  const std::vector buffers{pool.during(0, 0)(queue, 4096), pool.during(0, 0)(queue, 8192),
                            pool.during(0, 0)(queue, 4096)};
  CHECK(pool.statistics().blocks == 2);
  CHECK_REFUSED("larger than the 8192", pool.during(0, 0)(queue, 8193));
}

TEST_CASE_METHOD(Ready, "a pool that runs out of memory is as it was, and can try again") {
  const gc::Pool pool(queue);
  const gc::Array<int> array(queue, 4, pool.during(0, 0));
  simulated().calls_before_failure = 0;
  CHECK_REFUSED_AS(Error, "could not allocate 16 bytes", array.write(queue, counting(4)));
  array.write(queue, counting(4));
  CHECK(array.to_vector(queue) == counting(4));
  CHECK(pool.statistics().buffers == 1);
}

TEST_CASE_METHOD(Ready, "a use that breaks what the pool was told is refused") {
  const gc::Pool pool(queue);
  const gc::Queue other(context);
  const gc::Array<int> early(queue, 4, pool.during(0, 1));
  const gc::Array<int> late(queue, 4, pool.during(2, 3));
  const gc::Kernel add = gc::Program(context, add_source).kernel("add");
  CHECK_REFUSED("argument 2 of kernel \"add\" and argument 1 were declared never",
                add(queue, {4}, {}, early, late));
  CHECK_REFUSED("never to be live together",
                add(queue, {4}, {}, early.buffer().region(0, 4), late));
  CHECK_REFUSED("never to be live together", late.copy_from(queue, early));
  CHECK_REFUSED("pool of another queue", early.to_vector(other));
  CHECK_REFUSED("pool of another queue", gc::Array<int>(other, 4).copy_from(other, early));
  CHECK_REFUSED("another queue", gc::Array<int>(other, 4, pool.during(0, 0)));
  CHECK_REFUSED("from step 2 back to 1", pool.during(2, 1));
}

TEST_CASE_METHOD(Ready, "a buffer shares with any but those that it names, or that name it") {
  const gc::Pool pool(queue);
  const gc::Array<int> outside(queue, 4);
  const gc::Array<int> first(queue, 1024, pool.apart_from({outside.buffer()}));
  const gc::Array<int> second(queue, 1024, pool.apart_from({first.buffer()}));
  const gc::Array<int> third(queue, 1024, pool.apart_from({second.buffer()}));
  CHECK(pool.statistics().allocated == 2 * first.buffer().size());
  first.write(queue, counting(1024));
  second.copy_from(queue, first);
  third.fill(queue, 7);
  CHECK(second.to_vector(queue) == counting(1024));
  CHECK(first.to_vector(queue) == third.to_vector(queue));
  CHECK_REFUSED("never to be live together", third.copy_from(queue, first));
  first.slice(0, 1).copy_from(queue, first.slice(1, 1));

  // Nothing says how a step relates to a name.
  const gc::Array<int> by_step(queue, 1024, pool.during(0, 0));
  CHECK(pool.statistics().allocated == 3 * first.buffer().size());
}

TEST_CASE_METHOD(Ready, "a pool's own buffers reuse storage in queue order, and never wait") {
  const gc::Pool pool(queue);
  const gc::Array<int> kept(queue, counting(1000), pool);
  std::vector<std::vector<int>> results(5, std::vector<int>(1000));
  for (int turn = 0; turn < 5; ++turn) {
    const gc::Array<int> temporary(queue, 1000, pool);
    temporary.fill(queue, turn, gc::Blocking::no);
    temporary.read(queue, results[turn], gc::Blocking::no);
  }
  if (simulation) CHECK(results[1] != std::vector(1000, 1));  // Nothing has run yet.
  CHECK(pool.statistics().allocated == 2 * kept.buffer().size());
  CHECK(kept.to_vector(queue) == counting(1000));
  for (int turn = 0; turn < 5; ++turn) CHECK(results[turn] == std::vector(1000, turn));
}

TEST_CASE_METHOD(Ready, "a pool stays within twice its live bytes while a buffer keeps growing") {
  const gc::Pool pool(queue);
  const bool keeps_contents = GENERATE(false, true);
  gc::Array<int> array(queue, counting(1000), pool.during(0, 0));
  for (std::size_t size = 1100; size < 6000; size += 100) {
    const gc::Array<int> larger(queue, size, pool.during(0, 0));
    if (keeps_contents) larger.slice(0, array.size()).copy_from(queue, array);
    array = larger;
    const gc::Pool::Statistics statistics = pool.statistics();
    REQUIRE(statistics.requested == size * sizeof(int));
    REQUIRE(statistics.allocated <= 2 * statistics.requested);
  }
  if (keeps_contents) CHECK(array.slice(0, 1000).to_vector(queue) == counting(1000));
}

}  // namespace gpushim::test
