#include <catch2/catch_test_macros.hpp>

#include "strings.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace gpushim::detail {

TEST_CASE("an arena formats whatever printf does, at any length") {
  Arena arena;
  CHECK(std::string(arena.format("%zu %#x %.2s", std::size_t{5'000'000'000}, 255U, "abc")) ==
        "5000000000 0xff ab");
  const std::string long_text(100'000, 'x');
  CHECK(arena.format("<%s>", long_text.c_str()) == "<" + long_text + ">");
}

TEST_CASE("splitting drops the empty pieces") {
  Arena arena;
  CHECK(texts(split(arena, ":/a::/b;c:", ":;")) == Texts{"/a", "/b", "c"});
  CHECK(split(arena, "::", ":").empty());
  CHECK(split(arena, nullptr, ":").empty());
}

TEST_CASE("joining puts the separator only between pieces") {
  Arena arena;
  CHECK(std::string(join(arena, strings(arena, {"a", "", "b"}), ',')) == "a,,b");
  CHECK(std::string(join(arena, strings(arena, {}), ',')).empty());
}

TEST_CASE("a prefix is taken off only if the text has all of it") {
  CHECK(std::string(after_prefix("libx.so.1", "libx.so")) == ".1");
  CHECK(after_prefix("libx", "libx.so") == nullptr);
}

TEST_CASE("only the first mark is replaced, and the replacement stays text") {
  Arena arena;
  CHECK(std::string(replace_mark(arena, "x_#_#", '#', "%s")) == "x_%s_#");
  CHECK(std::string(replace_mark(arena, "plain", '#', "1")) == "plain");
}

TEST_CASE("case is ignored for ASCII letters alone") {
  CHECK(equal_ignoring_case("NVCUDA.DLL", "nvcuda.dll"));
  CHECK_FALSE(equal_ignoring_case("nvcuda", "nvcuda.dll"));
  CHECK_FALSE(equal_ignoring_case("[", "{"));
}

TEST_CASE("a path is taken apart at its last separator") {
  Arena arena;
  CHECK(std::string(file_name("/opt/lib/libx.so")) == "libx.so");
  CHECK(std::string(folder_of(arena, "/opt/lib/libx.so")) == "/opt/lib/");
  CHECK(is_bare_name("libx.so"));
  CHECK_FALSE(is_bare_name("./libx.so"));
}

TEST_CASE("a folder and a name are joined by one separator") {
  Arena arena;
  CHECK(std::string(path_in(arena, "/opt//", "libx.so")) == "/opt/libx.so");
  CHECK(std::string(path_in(arena, "/", "libx.so")) == "/libx.so");
  CHECK(std::string(path_in(arena, "/opt", "/usr/lib/libx.so")) == "/opt/libx.so");
}

}  // namespace gpushim::detail
