#include <gpushim/counter.h>

#include <stdio.h>

int main(void) {
  printf("counter_next: %d, COUNTER_LIMIT: %d\n", counter_next(), COUNTER_LIMIT);
  return 0;
}
