#ifndef TALLY_H
#define TALLY_H

#include <stdint.h>

#define TALLY_LIMIT 10
static const int tally_step = 3;

typedef enum tally_mode { TALLY_UP = 1, TALLY_DOWN = 2 } tally_mode;
typedef struct tally_range {
  int low;
  int high;
} tally_range;
typedef struct __attribute__((packed)) tally_wire {
  char tag;
  int value;
} tally_wire;
typedef struct tally_block {
  int this;
  char bytes[4] __attribute__((aligned(32)));
} tally_block;
typedef struct tally_total {
  tally_mode tally_mode;
  __int128 wide;
} tally_total;
typedef struct tally_counter* tally_handle;

int tally_open(const char* name, tally_mode mode, tally_handle* counter);
int tally_read(tally_handle counter, long* total, double* mean, tally_mode* mode);
int tally_sum(int count, ...);
int tally_negate(int value) __asm__("tally_negate_v7");
int tally_width(tally_range range, unsigned flags);
double tally_scale(double value, float factor);
const char* tally_title(void);
void tally_reset(void);
uint32_t tally_edition(void);
extern int tally_errors;

static inline int tally_span(tally_range range, unsigned flags) {
  return tally_width(range, flags);
}

#endif
