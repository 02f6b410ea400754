#include <stdio.h>

int FIRST(void);
int SECOND(void);

int main(void) {
  printf("%d %d\n", FIRST(), SECOND());
  return 0;
}
