#include <catch2/catch_test_macros.hpp>

#include "search/file_names.hpp"
#include "search/major_versions.hpp"
#include "strings.hpp"
#include "support/version.hpp"

namespace gpushim::detail {
namespace {

std::pair<int, int> parsed(const char* text) {
  const gpushim_version_number version = parse_version(text);
  return {version.major, version.minor};
}

}  // namespace

TEST_CASE("a version's missing parts are 0") {
  CHECK(parsed("7.2.53211") == std::pair{7, 2});
  CHECK(parsed("13") == std::pair{13, 0});
  CHECK(parsed("") == std::pair{0, 0});
  CHECK(parsed("99999999999999999999.1") == std::pair{0, 1});
}

TEST_CASE("versions are ordered by major and then by minor") {
  CHECK(is_older({12, 9}, {13, 0}));
  CHECK(is_older({12, 9}, {12, 10}));
  CHECK_FALSE(is_older({12, 9}, {12, 9}));
}

TEST_CASE("a release belongs to a major only up to a dot") {
  CHECK(is_release_of("7.2", "7"));
  CHECK(is_release_of("11.2.152", "11.2"));
  CHECK_FALSE(is_release_of("70", "7"));
  CHECK_FALSE(is_release_of("11.20", "11.2"));
}

TEST_CASE("folders are sorted with their numbers compared as numbers") {
  Arena arena;
  Strings folders = strings(arena, {"rocm-7.9", "rocm-6.4.3", "rocm-10.0", "rocm-7.10"});
  sort_highest_first(folders);
  CHECK(texts(folders) == Texts{"rocm-10.0", "rocm-7.10", "rocm-7.9", "rocm-6.4.3"});
}

TEST_CASE("a version with a file name of its own does not get the general one") {
  SearchPaths paths;
  paths.names =
      "-\0rtc.dll\0#\0rtc64_#0.dll\0"
      "11.2\0rtc64_112.dll\0";
  Arena arena;
  CHECK(texts(file_names_for(arena, paths, strings(arena, {"12", "11.2"}))) ==
        Texts{"rtc64_120.dll", "rtc64_112.dll", "rtc.dll"});
}

TEST_CASE("a soname shows its version after .so") {
  Arena arena;
  CHECK(std::string(version_in_name(arena, {}, "libx.so.7.2.4")) == "7.2.4");
  CHECK(std::string(version_in_name(arena, {}, "libx.so")).empty());
}

TEST_CASE("a binding's own major is not another major") {
  Description description;
  description.versions =
      "12\0"
      "13\0"
      "11.2\0";
  CHECK(other_major_of(description, "12.9.86") == nullptr);
  CHECK(std::string(other_major_of(description, "11.2.152")) == "11.2");
  CHECK(other_major_of(description, "14") == nullptr);
}

TEST_CASE("a version names the binding that is made for it") {
  Description description;
  description.bindings =
      "11.2\0rtc12\0"
      "13\0rtc13\0";
  CHECK(std::string(binding_for(description, "11.2.152")) == "rtc12");
  CHECK(binding_for(description, "10.2") == nullptr);
}

}  // namespace gpushim::detail
