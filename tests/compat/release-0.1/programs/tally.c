/* A user of the folder that `bind` wrote. */
#ifdef BUNDLE
#include "gpushim.h"
#else
#include <gpushim/override.h>
#include <gpushim/tally.h>
#endif

#include "expect.h"

static void types_and_constants_are_the_headers(void) {
  EXPECT(TALLY_LIMIT == 10 && tally_step == 3);
  EXPECT(sizeof(tally_wire) == 5 && sizeof(tally_block) == 64 && sizeof(tally_total) == 32);
}

static void each_kind_of_function_reaches_the_library(void) {
  tally_handle counter = NULL;
  long total = 0;
  double mean = 0;
  tally_mode mode = TALLY_UP;
  const tally_range range = {2, 9};
  setenv("GPUSHIM_TALLY_PATH", stand_in("own"), 1);
  EXPECT(tally_open("votes", TALLY_UP, &counter) == 1 && counter != NULL);
  EXPECT(tally_open("", TALLY_DOWN, &counter) == -2);
  EXPECT(tally_read(counter, &total, &mean, &mode) == 0);
  EXPECT(total == -12 && mean == 1.5 && mode == TALLY_DOWN);
  EXPECT(tally_sum(2, 1, 20.0, 300, 4000.0) == 4321);
  EXPECT(tally_sum(1, 5, 60.0) == 65);
  EXPECT(tally_negate(-5) == 5);
  EXPECT(tally_span(range, 0x10) == 23);
  EXPECT(tally_scale(3.0, 0.5F) == 1.5);
  EXPECT_TEXT(tally_title(), "a \"tally\"\n");
  tally_reset();
  EXPECT(GPUSHIM_HAS(gpushim_lib_tally(), tally_negate));
  EXPECT(GPUSHIM_HAS(gpushim_lib_tally(), tally_span));
}

static void with_no_library_a_call_gives_its_failure_value(void) {
  EXPECT(tally_negate(-5) == -1);
  EXPECT(tally_sum(0) == -1);
  EXPECT(tally_title() == NULL);
  EXPECT(gpushim_status(gpushim_lib_tally()) == GPUSHIM_NOT_INSTALLED);
  EXPECT_PART(gpushim_error(gpushim_lib_tally()), "libtally.so.1");
  EXPECT_PART(gpushim_error(gpushim_lib_tally()), "Install tally, or set GPUSHIM_TALLY_PATH");
}

static void count(gpushim_library* library, const char* symbol, const char* reason, void* calls) {
  (void)library, (void)symbol, (void)reason;
  ++*(int*)calls;
}

static void a_handler_lets_a_void_function_return(void) {
  int calls = 0;
  gpushim_set_failure_handler(gpushim_lib_tally(), count, &calls);
  tally_reset();
  EXPECT(calls == 1);
}

static void a_function_with_no_failure_value(void) {
  int calls = 0;
  setenv("GPUSHIM_DISABLE", "tally", 1);
  gpushim_set_failure_handler(gpushim_lib_tally(), count, &calls);
  tally_scale(1.0, 2.0F);
}

static void a_void_function_with_no_handler(void) {
  setenv("GPUSHIM_DISABLE", "tally", 1);
  tally_reset();
}

static gpushim_override negating;
static gpushim_override spanning;
static gpushim_override summing;

static int negate_and_add_one(int value) {
  return GPUSHIM_REAL(&negating, tally_negate)(value) + 1;
}
static int take_the_high_end(tally_range range, unsigned flags) { return range.high + (int)flags; }
static int count_the_terms(int terms, ...) { return terms; }

static void overrides_replace_labelled_forwarded_and_variadic_functions(void) {
  const tally_range range = {2, 9};
  gpushim_add_folder(gpushim_lib_tally(), stand_in("own"));
  GPUSHIM_OVERRIDE(&negating, tally, tally_negate, negate_and_add_one);
  GPUSHIM_OVERRIDE(&spanning, tally, tally_span, take_the_high_end);
  GPUSHIM_OVERRIDE(&summing, tally, tally_sum, count_the_terms);
  EXPECT(tally_negate(-5) == 6);
  EXPECT(tally_width(range, 0) == 9);
  EXPECT(tally_sum(1, 5, 60.0) == 1);
  EXPECT(GPUSHIM_REAL(&summing, tally_sum)(1, 5, 60.0) == 65);
  gpushim_restore(&negating);
  gpushim_restore(&summing);
  EXPECT(tally_negate(-5) == 5);
  EXPECT(tally_sum(1, 5, 60.0) == 65);
}

int main(void) {
  SCENARIO(types_and_constants_are_the_headers);
  SCENARIO(each_kind_of_function_reaches_the_library);
  SCENARIO(with_no_library_a_call_gives_its_failure_value);
  SCENARIO(a_handler_lets_a_void_function_return);
  ABORTING_SCENARIO(a_function_with_no_failure_value);
  ABORTING_SCENARIO(a_void_function_with_no_handler);
  SCENARIO(overrides_replace_labelled_forwarded_and_variadic_functions);
  puts("done");
  return 0;
}
