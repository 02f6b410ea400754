// A user of the folder that `generate` wrote, and of the C++ wrappers of the other two.
#ifdef BUNDLE
#include "gpushim.h"
#else
#include <gpushim/gizmo.hpp>
#include <gpushim/meter.hpp>
#include <gpushim/override.hpp>
#include <gpushim/tally.hpp>
#endif

#include "expect.h"

// What a program calls when it was compiled with the header of another minor.
extern "C" meter_status __meterStart_3_2(int* minor);

namespace {

namespace gizmo = gpushim::gizmo;
namespace meter = gpushim::meter;
namespace tally = gpushim::tally;

void a_library_is_found_beside_its_sibling() {
  EXPECT(!meter::available());
  gpushim_set_path(gizmo::library(), stand_in("own"));
  EXPECT(gizmo::available());
  gpushim_set_path(meter::library(), nullptr);
  EXPECT(meter::available());
  EXPECT_TEXT(gpushim_path(meter::library()), stand_in("own/libmeter.so.3"));
}

void a_symbol_falls_back_to_an_older_minor() {
  setenv("GPUSHIM_METER_PATH", stand_in("own"), 1);
  int minor = 7;
  EXPECT(meter::meterStart(&minor) == METER_SUCCESS && minor == 0);
  minor = 7;
  EXPECT(::__meterStart_3_2(&minor) == METER_SUCCESS && minor == 0);
}

void a_status_comes_through_a_parameter() {
  meter_status status = METER_SUCCESS;
  meter_platform platform = nullptr;
  EXPECT(meter::meterGetPlatform(&platform) == METER_NO_PLATFORM);
  EXPECT(meter::meterCreate(1, &status) == nullptr && status == METER_INVALID_OPERATION);
  gpushim_set_path(meter::library(), stand_in("own"));
  EXPECT(meter::meterCreate(1, &status) != nullptr && status == METER_SUCCESS);
  EXPECT(meter::meterCreate(0, &status) == nullptr && status == METER_INVALID_VALUE);
}

void a_platform_fills_the_extensions() {
  gpushim_set_path(meter::library(), stand_in("own"));
  meter_platform platform = nullptr;
  meter::check(meter::meterGetPlatform(&platform));
  const meter::Extensions extensions(platform);
  int value = 21;
  EXPECT(extensions.meterDoubleEXT(&value) == METER_SUCCESS && value == 42);
  EXPECT(!extensions.meterHalveEXT);
  EXPECT(extensions.meterHalveEXT(&value) == METER_INVALID_OPERATION);
  EXPECT_TEXT(gpushim_error(meter::library()), "meterHalveEXT is not offered by this platform");
  EXPECT(meter::meterDoubleEXT(&value) == METER_INVALID_OPERATION);
  EXPECT_PART(gpushim_error(meter::library()), "Take it from the platform's table of extensions");
}

void enumerators_and_status_macros_have_names() {
  EXPECT_TEXT(meter::name(METER_INVALID_VALUE), "METER_INVALID_VALUE");
  EXPECT_TEXT(gizmo::name(GIZMO_WARM), "GIZMO_WARM");
  EXPECT_TEXT(gizmo::name(static_cast<gizmoResult>(5)), "unknown gizmoResult");
  EXPECT_TEXT(tally::name(TALLY_DOWN), "TALLY_DOWN");
}

void check_throws_with_the_loaders_reason() {
  try {
    gizmo::check(gizmo::gizmoInit(0));
    EXPECT(false);
  } catch (const gpushim::Error& error) {
    EXPECT(error.code() == GIZMO_ERROR_NO_DEVICE);
    EXPECT_TEXT(error.name(), "GIZMO_ERROR_NO_DEVICE");
    EXPECT_PART(error.reason(), "gizmo: no usable library");
  }
}

void a_handler_throws_through_a_first_call() {
  gpushim_set_failure_handler(
      tally::library(),
      [](gpushim_library*, const char* symbol, const char*, void*) {
        throw std::logic_error(symbol);
      },
      nullptr);
  try {
    tally::tally_scale(1, 2);
    EXPECT(false);
  } catch (const std::logic_error& error) {
    EXPECT_TEXT(error.what(), "tally_scale");
  }
}

void wrappers_have_defaults_overloads_and_variable_arguments() {
  gpushim_set_path(gizmo::library(), stand_in("own"));
  gpushim_set_path(tally::library(), stand_in("own"));
  EXPECT(gizmo::gizmoWait() == GIZMO_SUCCESS);
  EXPECT(gizmo::gizmoConfigure(gizmoConfig{8, 0}) == GIZMO_SUCCESS);
  EXPECT(tally::tally_sum(1, 5, 60.0) == 65);
}

void a_lambda_replaces_the_symbol_behind_an_alias() {
  gpushim_set_path(gizmo::library(), stand_in("own"));
  int stream = 0;
  {
    const gpushim::Override adding(GPUSHIM_FUNCTION(gizmo, gizmoSync), [](auto real, int* out) {
      const gizmoResult result = real(out);
      *out += 10;
      return result;
    });
    EXPECT(gizmoSync(&stream) == GIZMO_SUCCESS && stream == 11);
  }
  EXPECT(gizmo::gizmoSync(&stream) == GIZMO_SUCCESS && stream == 1);
}

}  // namespace

int main() {
  SCENARIO(a_library_is_found_beside_its_sibling);
  SCENARIO(a_symbol_falls_back_to_an_older_minor);
  SCENARIO(a_status_comes_through_a_parameter);
  SCENARIO(a_platform_fills_the_extensions);
  SCENARIO(enumerators_and_status_macros_have_names);
  SCENARIO(check_throws_with_the_loaders_reason);
  SCENARIO(a_handler_throws_through_a_first_call);
  SCENARIO(wrappers_have_defaults_overloads_and_variable_arguments);
  SCENARIO(a_lambda_replaces_the_symbol_behind_an_alias);
  puts("done");
}
