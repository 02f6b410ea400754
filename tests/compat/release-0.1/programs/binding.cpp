// The same as binding.c through the C++ wrappers, with the other names of the binding's namespace.
#include "expect.h"
#include "one_call.h"

#include STRING(HEADER)

namespace api = gpushim::NAME;

int main() {
  EXPECT(api::library() == JOIN(gpushim_lib_, NAME)());
  EXPECT_TEXT(api::name(NO_LIBRARY), NO_LIBRARY_NAME);
  try {
    api::check(api::CALL);
    EXPECT(api::available());
    puts(gpushim_path(api::library()));
  } catch (const gpushim::Error& error) {
    EXPECT(!api::available());
    EXPECT(error.code() == NO_LIBRARY);
    puts(error.reason());
  }
}
