#include <gpushim/counter.h>

#include <stdio.h>

int main(void) {
  printf("%d %d\n", counter_next(), COUNTER_LIMIT);
  return 0;
}
