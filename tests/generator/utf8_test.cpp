// The generator and the `gpushim` command must agree on which bytes are UTF-8.
#include "base/utf8.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "../../tools/json.hpp"
#include "base/text.hpp"

namespace gpushim::test {

TEST_CASE("valid UTF-8 is left as it is") {
  const std::string text = GENERATE("plain", "M\xC3\xBCller", "\xE2\x82\xAC", "\xED\x9F\xBF",
                                    "\xEF\xBB\xBFmark", "\xF0\x9F\x98\x80", "\xF4\x8F\xBF\xBF");
  CHECK(gen::as_utf8(text) == text);
  CHECK(gen::as_utf8_source(text) == text);
  CHECK(tool::json_text(text) == '"' + text + '"');
}

TEST_CASE("each byte of an invalid sequence is replaced by itself") {
  const auto [label, bytes, as_latin1, as_octal] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"Latin-1", "\xFC", "\u00FC", R"(\374)"},
          {"continuation", "\xA9", "\u00A9", R"(\251)"},
          {"cut short", "\xE2\xA2", "\u00E2\u00A2", R"(\342\242)"},
          {"overlong", "\xC0\xAF", "\u00C0\u00AF", R"(\300\257)"},
          {"surrogate", "\xED\xA0\xA1", "\u00ED\u00A0\u00A1", R"(\355\240\241)"},
          {"too large", "\xF4\xA0\xA1\xA1", "\u00F4\u00A0\u00A1\u00A1", R"(\364\240\241\241)"},
      }));
  const std::string rest = GENERATE("", "z", "\xC3\xBC");
  CAPTURE(label, rest);
  CHECK(gen::as_utf8(bytes + rest) == as_latin1 + rest);
  CHECK(gen::as_utf8_source(bytes + rest) == as_octal + rest);
  CHECK(tool::json_text(bytes + rest) ==
        '"' + gen::join(gen::Strings(bytes.size(), "\\ufffd"), "") + rest + '"');
}

}  // namespace gpushim::test
