#include "expect.h"

int make_calls(void);

int main(void) {
  EXPECT(make_calls());
  puts("done");
  return 0;
}
