#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstdio>
#include <limits>
#include <string>

#include "trace/filter.hpp"
#include "trace/line.hpp"

namespace gpushim::detail::trace {
namespace {

template <typename Type>
std::string shown(Type argument, Hint hint = plain) {
  std::string buffer(longest_line, '\0');
  Line line(buffer.data(), buffer.size());
  line.add_value({}, in<Type>(hint), static_cast<const void*>(&argument));
  return {line.data(), line.size()};
}

}  // namespace

TEST_CASE("the last glob of a filter that covers a function decides") {
  CHECK(filter_picks("cuMem*,-cuMemGetInfo", "cuMemAlloc", ""));
  CHECK_FALSE(filter_picks("cuMem*,-cuMemGetInfo", "cuMemGetInfo", ""));
  CHECK_FALSE(filter_picks("cuMem*", "cuInit", ""));
}

TEST_CASE("a filter that starts by excluding picks everything else") {
  CHECK(filter_picks("-cuCtx*", "cuInit", ""));
  CHECK_FALSE(filter_picks("-cuCtx*", "cuCtxCreate", ""));
}

TEST_CASE("a plain name in a filter covers its binding's variants, and no longer name") {
  const StringList suffixes = "_v[0-9]*\0";
  CHECK(filter_picks("cuMemAlloc", "cuMemAlloc_v2", suffixes));
  CHECK_FALSE(filter_picks("cuMemAlloc", "cuMemAllocHost_v2", suffixes));
  CHECK_FALSE(filter_picks("cuMemAlloc", "cuMemAlloc_v2", ""));
}

TEST_CASE("a filter may give a reserved symbol with or without its underscores") {
  CHECK(filter_picks("nvJitLinkCreate_12_9", "__nvJitLinkCreate_12_9", ""));
  CHECK(filter_picks("__nvJitLinkCreate_12_9", "__nvJitLinkCreate_12_9", ""));
  CHECK_FALSE(filter_picks("__*", "nvJitLinkVersion", ""));
}

TEST_CASE("a traced real number is shown as printf's %g shows it") {
  using Limits = std::numeric_limits<double>;
  const auto check = [](double number) {
    std::string printed(32, '\0');
    printed.resize(static_cast<std::size_t>(std::snprintf(printed.data(), 32, "%g", number)));
    CHECK(shown(number) == printed);
  };
  for (const double number :
       {0.0, -0.0, 0.1, -2.5, 100.0, 999999.5, 1234565.0, 1234575.0, 0.00009999996, Limits::max(),
        Limits::denorm_min(), -Limits::infinity(), Limits::quiet_NaN()})
    check(number);
  for (int power = -600; power <= 600; ++power) check(std::pow(1.7, power));
}

TEST_CASE("a traced number is shown by its type") {
  CHECK(shown(std::numeric_limits<std::int64_t>::min()) == "-9223372036854775808");
  CHECK(shown(std::uint8_t{255}) == "255");
  CHECK(shown(255U, bits) == "0xff");
  CHECK(shown(1.5F) == "1.5");
  CHECK(shown(static_cast<void*>(nullptr)) == "NULL");
}

TEST_CASE("a traced string is escaped, and a long one is cut") {
  CHECK(shown("a\"b\n\xff", text) == R"("a\"b\n\xff")");
  CHECK(shown(std::string(100, 'x').c_str(), text) == '"' + std::string(80, 'x') + "\"...");
}

TEST_CASE("a line drops a piece that does not fit whole") {
  std::string buffer(6, '\0');
  Line line(buffer.data(), buffer.size());
  line.add("abcd");
  line.add_unsigned(123);
  line.add("ef");
  line.add("g");
  CHECK(std::string(line.data(), line.size()) == "abcdef");
}

}  // namespace gpushim::detail::trace
