/* A user of a binding of kit.h, made with each option that chooses what is bound. */
#include <gpushim/kit.h>

#include "expect.h"

/* Each of these would clash with the binding if it had the function. */
static const int kit_secret = 6;
static const int unwanted = 7;
int kit_base(void) { return 8; }

static void the_chosen_functions_reach_the_library(void) {
  EXPECT(kit_open() == 1);
  EXPECT(kit_weight() == 2.5);
  EXPECT(kit_wide() == 3);
  EXPECT(kit_level() == 4);
  EXPECT(part_count() == 5);
  EXPECT(kit_secret + unwanted + kit_base() == 21);
  EXPECT_TEXT(gpushim_path(gpushim_lib_kit()), stand_in("packaged/libkit.so.2"));
}

static void each_failure_value_is_given(void) {
  gpushim_set_path(gpushim_lib_kit(), stand_in("absent"));
  EXPECT(kit_open() == -1);
  EXPECT(kit_weight() == -0.5);
  EXPECT(part_count() == 0);
}

int main(void) {
  SCENARIO(the_chosen_functions_reach_the_library);
  SCENARIO(each_failure_value_is_given);
  puts("done");
  return 0;
}
