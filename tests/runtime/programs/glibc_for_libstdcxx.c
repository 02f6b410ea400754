/* What the system's libstdc++ and libgcc take from glibc, so that the tests' C++ programs can link
   them on musl. gpushim's own libraries need none of it. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <link.h>
#include <stdint.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage): glibc's names. */
char __libc_single_threaded = 0;

/* For std::random_device, which no test uses. */
uint32_t arc4random(void) { abort(); }

#ifndef __GLIBC__
/* Only its start, up to the one member that the unwinder reads on 64-bit targets. */
struct dl_find_object {
  uint64_t unread[4];
  void* dlfo_eh_frame;
};
#endif

struct Query {
  uintptr_t address;
  uintptr_t unwind_table;
};

static int holds_address(struct dl_phdr_info* module, size_t size, void* data) {
  (void)size;
  struct Query* query = data;
  int holds = 0;
  for (int index = 0; index < module->dlpi_phnum; ++index) {
    const ElfW(Phdr)* segment = &module->dlpi_phdr[index];
    const uintptr_t start = module->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_LOAD && query->address - start < segment->p_memsz) holds = 1;
    if (segment->p_type == PT_GNU_EH_FRAME) query->unwind_table = start;
  }
  return holds;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int _dl_find_object(void* address, struct dl_find_object* found) {
  struct Query query = {(uintptr_t)address, 0};
  if (dl_iterate_phdr(holds_address, &query) == 0) return -1;
  found->dlfo_eh_frame = (void*)query.unwind_table; /* NOLINT(performance-no-int-to-ptr) */
  return 0;
}
/* NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage) */
