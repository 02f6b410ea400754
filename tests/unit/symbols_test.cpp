#include <catch2/catch_test_macros.hpp>
#include <set>

#include "search/symbols.hpp"
#include "strings.hpp"

namespace gpushim::detail {
namespace {

// Returns the name of the export that the symbol is bound to, or "" if there is none.
std::string bound_to(const Description& description, std::set<std::string> exports,
                     const char* symbol, const char* other_major = nullptr) {
  Setting setting{};
  setting.context = &exports;
  setting.resolver = [](const char* name, void* context) -> void* {
    const auto& names = *static_cast<std::set<std::string>*>(context);
    const auto found = names.find(name);
    return found != names.end() ? const_cast<std::string*>(&*found) : nullptr;
  };
  const void* address = find_function(description, {{}, &setting, other_major}, symbol);
  return address != nullptr ? *static_cast<const std::string*>(address) : "";
}

}  // namespace

TEST_CASE("a substitute is used only if the library lacks the symbol itself") {
  Description description;
  description.substitutes = "open_v2\0open\0";
  CHECK(bound_to(description, {"open", "open_v2"}, "open_v2") == "open_v2");
  CHECK(bound_to(description, {"open"}, "open_v2") == "open");
  CHECK(bound_to(description, {"open_v2"}, "open").empty());
}

TEST_CASE("a symbol that ends in a minor falls back to the newest older one") {
  Description description;
  description.before_minor = "_13_";
  CHECK(bound_to(description, {"f_13_0", "f_13_9", "f_13_12"}, "f_13_11") == "f_13_9");
  CHECK(bound_to(description, {"f_12_9", "f_13_3"}, "f_13_2").empty());
}

TEST_CASE("a symbol is refused only in the major where its ABI differs") {
  Description description;
  description.refused = "2\0create\0";
  description.substitutes = "make\0create\0";
  CHECK(bound_to(description, {"create"}, "create") == "create");
  CHECK(bound_to(description, {"create"}, "create", "4") == "create");
  CHECK(bound_to(description, {"create"}, "create", "2").empty());
  CHECK(bound_to(description, {"create"}, "make", "2").empty());
}

TEST_CASE("a function with an asm label is looked up under that label") {
  Description description;
  description.labels = "stat\0stat64\0";
  CHECK(std::string(exported_name(description, "stat")) == "stat64");
  CHECK(std::string(exported_name(description, "open")) == "open");
}

}  // namespace gpushim::detail
