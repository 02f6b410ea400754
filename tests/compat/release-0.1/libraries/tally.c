#include <stdarg.h>
#include <tally/tally.h>

int tally_open(const char* name, tally_mode mode, tally_handle* counter) {
  if (*name == '\0') return -2;
  *counter = (tally_handle)0x70; /* NOLINT(performance-no-int-to-ptr): the same in each trace. */
  return (int)mode;
}

int tally_read(tally_handle counter, long* total, double* mean, tally_mode* mode) {
  (void)counter;
  *total = -12;
  *mean = 1.5;
  *mode = TALLY_DOWN;
  return 0;
}

/* Each of the `count` terms is an int and a double, so that both kinds of register are used. */
int tally_sum(int count, ...) {
  double sum = 0;
  va_list terms;
  va_start(terms, count);
  while (count-- > 0) {
    sum += va_arg(terms, int);
    sum += va_arg(terms, double);
  }
  va_end(terms);
  return (int)sum;
}

int tally_negate(int value) { return -value; }
int tally_width(tally_range range, unsigned flags) { return range.high - range.low + (int)flags; }
double tally_scale(double value, float factor) { return value * factor; }
const char* tally_title(void) { return "a \"tally\"\n"; }
void tally_reset(void) {}
