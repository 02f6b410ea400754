/* A user of the folder that `upgrade` wrote, with the per-thread symbols. */
#define GIZMO_PER_THREAD
#ifdef BUNDLE
#include "gpushim.h"
#else
#include <gpushim/gizmo.h>
#endif

#include <dlfcn.h>

#include "expect.h"

static void each_kind_of_function_reaches_the_library(void) {
  gizmoDeviceptr memory = 0;
  void* arguments[] = {&memory};
  const char* text = NULL;
  int number = 0;
  setenv("GPUSHIM_GIZMO2_PATH", stand_in("own"), 1);
  EXPECT(gizmoInit(0) == GIZMO_SUCCESS);
  EXPECT(gizmoInit(3) == GIZMO_ERROR_VALUE);
  EXPECT(gizmoGetCount(&number) == GIZMO_SUCCESS && number == 4);
  EXPECT(gizmoAlloc(&memory, 0x20) == GIZMO_SUCCESS && memory == 0x1020);
  EXPECT(gizmoLaunch(arguments) == GIZMO_SUCCESS);
  EXPECT(gizmoSync(&number) == GIZMO_SUCCESS && number == 2);
  EXPECT(gizmoFlush() == GIZMO_SUCCESS);
  EXPECT(gizmoProbe() == GIZMO_WARM);
  gizmoForget();
  EXPECT(gizmoGetErrorName(GIZMO_ERROR_VALUE, &text) == GIZMO_SUCCESS);
  EXPECT_TEXT(text, "something is wrong");
  EXPECT(gizmoRecent() == GIZMO_ERROR_NOT_SUPPORTED);
  EXPECT_PART(gpushim_error(gpushim_lib_gizmo()), "gizmoRecent is missing from");
  EXPECT_PART(gpushim_error(gpushim_lib_gizmo()), ", which is a Gizmo 2.1 driver");
}

static void a_root_folder_has_the_library_and_its_companion(void) {
  setenv("GIZMO_HOME", stand_in(""), 1);
  EXPECT(gpushim_load(gpushim_lib_gizmo()));
  EXPECT_PART(gpushim_path(gpushim_lib_gizmo()), "/own/libgizmo.so.2");
  const gpushim_version_number version = gpushim_version(gpushim_lib_gizmo());
  EXPECT(version.major == 2 && version.minor == 1);
  EXPECT(dlopen("libgizmo-data.so.2.1", RTLD_NOW | RTLD_NOLOAD) != NULL);
}

static void with_no_library_a_call_gives_its_failure_value(void) {
  const char* text = NULL;
  int count = 7;
  EXPECT(gizmoGetCount(&count) == GIZMO_ERROR_NO_DEVICE && count == 0);
  EXPECT(gizmoProbe() == GIZMO_GONE);
  gizmoForget();
  EXPECT(gizmoGetErrorName(GIZMO_ERROR_STUB, &text) == GIZMO_SUCCESS);
  EXPECT_TEXT(text, "GIZMO_ERROR_STUB");
  EXPECT_TEXT(gizmoGetErrorString(GIZMO_ERROR_NO_DEVICE), "GIZMO_ERROR_NO_DEVICE");
  EXPECT_PART(gpushim_error(gpushim_lib_gizmo()), "gizmo: no usable library\n  libgizmo.so.2: ");
  EXPECT_PART(gpushim_error(gpushim_lib_gizmo()), "Install Gizmo 2, or set GPUSHIM_GIZMO_PATH");
}

static void an_older_minor_is_told_which_version_has_a_function(void) {
  gpushim_library* gizmo = gpushim_lib_gizmo();
  gpushim_set_path(gizmo, stand_in("older"));
  EXPECT(gizmoDated() == GIZMO_ERROR_NOT_SUPPORTED);
  EXPECT_PART(gpushim_error(gizmo), "gizmoDated needs a Gizmo 2.1 driver; this one is 2.0");
  EXPECT(gizmoRecent() == GIZMO_ERROR_NOT_SUPPORTED);
  EXPECT_TEXT(gizmoGetErrorString(GIZMO_ERROR_VALUE), "GIZMO_ERROR_VALUE");
  EXPECT_PART(gpushim_error(gizmo), "gizmoRecent is in a Gizmo 2.1 driver; this one is 2.0");
}

static void an_accepted_major_refuses_only_what_differs(void) {
  gpushim_library* gizmo = gpushim_lib_gizmo();
  const gizmoConfig config = {8, 0};
  gpushim_set_path(gizmo, stand_in("older/libgizmo.so.1"));
  EXPECT(gizmoInit(0) == GIZMO_SUCCESS);
  EXPECT(!GPUSHIM_HAS(gizmo, gizmoConfigure));
  EXPECT(gizmoConfigure(&config) == GIZMO_ERROR_NOT_SUPPORTED);
  EXPECT(gpushim_status(gizmo) == GPUSHIM_FUNCTION_REFUSED);
  EXPECT_PART(gpushim_error(gizmo), "Link gpushim::gizmo1 to call it there");
}

static void a_stub_and_a_newer_major_are_rejected(void) {
  gpushim_library* gizmo = gpushim_lib_gizmo();
  gpushim_set_path(gizmo, stand_in("stub"));
  EXPECT(!gpushim_load(gizmo) && gpushim_status(gizmo) == GPUSHIM_STUB);
  gpushim_set_path(gizmo, stand_in("newer/libgizmo.so.3"));
  EXPECT(!gpushim_load(gizmo) && gpushim_status(gizmo) == GPUSHIM_WRONG_MAJOR);
  EXPECT_PART(gpushim_error(gizmo), "generate and link gpushim::gizmo3");
  EXPECT(gpushim_allow_major(gizmo, 3) && gpushim_load(gizmo));
}

int main(void) {
  SCENARIO(each_kind_of_function_reaches_the_library);
  SCENARIO(a_root_folder_has_the_library_and_its_companion);
  SCENARIO(with_no_library_a_call_gives_its_failure_value);
  SCENARIO(an_older_minor_is_told_which_version_has_a_function);
  SCENARIO(an_accepted_major_refuses_only_what_differs);
  SCENARIO(a_stub_and_a_newer_major_are_rejected);
  puts("done");
  return 0;
}
