// Runs a launch one group at a time. A group's items take turns, and each runs to its next barrier.
#include <ucontext.h>

#include <array>

#include "twins.hpp"

namespace amd_model {
namespace {

struct Fiber {
  ucontext_t context;
  Size in_group;
  bool is_done;
  std::array<char, 16384> stack;
};

// The caller's lock guards these.
ucontext_t scheduler;
Fiber* running_fiber;
Twin running_twin;
Item running_item;

void yield() { swapcontext(&running_fiber->context, &scheduler); }

void run_fiber() {
  running_twin(&running_item);
  running_fiber->is_done = true;
}

Size position(std::size_t index, const Size& size) {
  return {static_cast<unsigned>(index % size.x), static_cast<unsigned>(index / size.x % size.y),
          static_cast<unsigned>(index / size.x / size.y)};
}

void prepare(Fiber& fiber) {
  getcontext(&fiber.context);
  fiber.context.uc_stack = {fiber.stack.data(), 0, fiber.stack.size()};
  fiber.context.uc_link = &scheduler;
  makecontext(&fiber.context, run_fiber, 0);
  fiber.is_done = false;
}

// Returns whether the item waits at a barrier.
bool resume(Fiber& fiber) {
  if (fiber.is_done) return false;
  running_fiber = &fiber;
  running_item.in_group = fiber.in_group;
  swapcontext(&scheduler, &fiber.context);
  return !fiber.is_done;
}

unsigned groups_for(unsigned items, unsigned group) {
  if (items % group != 0) fault("the model cannot run a partial group");
  return items / group;
}

}  // namespace

void run_items(Twin twin, const Launch& launch, const char* const* arguments) {
  const Size groups{groups_for(launch.items.x, launch.group.x),
                    groups_for(launch.items.y, launch.group.y),
                    groups_for(launch.items.z, launch.group.z)};
  running_twin = twin;
  running_item = {groups, launch.group, {}, {}, arguments, yield};
  std::vector<Fiber> fibers(launch.group.count());
  for (std::size_t index = 0; index < fibers.size(); ++index)
    fibers[index].in_group = position(index, launch.group);
  for (std::size_t group = 0; group < groups.count(); ++group) {
    running_item.group = position(group, groups);
    for (Fiber& fiber : fibers) prepare(fiber);
    for (bool some_wait = true; some_wait;) {
      some_wait = false;
      for (Fiber& fiber : fibers) some_wait = resume(fiber) || some_wait;
    }
  }
}

}  // namespace amd_model
