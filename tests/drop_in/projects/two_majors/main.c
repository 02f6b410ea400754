#include <stdio.h>

size_t user2(void);
size_t user3(void);

int main(void) {
  printf("%zu %zu\n", user2(), user3());
  return 0;
}
