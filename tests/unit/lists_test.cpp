#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gpushim/detail/description.hpp>
#include <gpushim/detail/enum_names.hpp>
#include <numeric>

#include "strings.hpp"
#include "support/atomic.hpp"

namespace gpushim::detail {

TEST_CASE("a packed list ends at its first empty string") {
  CHECK(texts(StringList("one\0two\0")) == Texts{"one", "two"});
  CHECK(texts(StringList("one\0\0hidden\0")) == Texts{"one"});
  CHECK(texts(StringList()).empty());
}

TEST_CASE("a list of pairs is read two strings at a time, and a second string may be empty") {
  Texts seen;
  for (const Label label : PairList<Label>("f\0f_v2\0g\0\0h\0h_v3\0"))
    seen.push_back(std::string(label.function) + "=" + label.symbol);
  CHECK(seen == Texts{"f=f_v2", "g=", "h=h_v3"});
}

TEST_CASE("a vector keeps its items in order as it grows") {
  std::vector<int> numbers(1000);
  std::iota(numbers.begin(), numbers.end(), 0);
  Arena arena;
  Vector<int> vector(arena);
  vector.add_all(numbers);
  CHECK(std::vector<int>(vector.begin(), vector.end()) == numbers);
}

TEST_CASE("after one allocation has failed, an arena gives only empty strings") {
  Arena arena;
  const char* earlier = arena.copy("kept");
  CHECK(arena.allocate<char>(PTRDIFF_MAX / 2) == nullptr);
  CHECK(arena.exhausted());
  CHECK(std::string(arena.format("%s/%s", "folder", "file")).empty());
  CHECK(strings(arena, {"dropped"}).empty());
  CHECK(std::string(earlier) == "kept");
}

TEST_CASE("a table of names has a text of its own for an unknown value") {
  const std::array<long long, 2> values{0, -30};
  const EnumNames table{values.data(), "OK\0INVALID\0unknown status", 2};
  CHECK(std::string(name_of(table, -30)) == "INVALID");
  CHECK(std::string(name_of(table, 7)) == "unknown status");
  CHECK(find_name(table, 7) == nullptr);
}

TEST_CASE("a record is not published if an equal one arrives while the list is being read") {
  struct Record {
    const Record* earlier;
    int value;
  };
  const Record first{nullptr, 1};
  Record rival{nullptr, 2};
  const Record* head = &first;
  const Record* kept =
      push_unless_present(head, create<Record>(nullptr, 2), [&](const Record& known) {
        if (head == &first) push(head, &rival);  // As another thread would.
        return known.value == 2;
      });
  CHECK(kept == &rival);
  CHECK(head == &rival);
}

}  // namespace gpushim::detail
