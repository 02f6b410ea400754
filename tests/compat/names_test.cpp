// The release's pkg-config names, headers and symbols.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "compat/release.hpp"

namespace gpushim::test {

TEST_CASE("0.1: each binding's three pkg-config names build a program") {
  const Installation installed;
  for (const BindingName& binding : binding_names()) {
    CAPTURE(binding.name);
    const auto check = [&](const char* suffix, const char* source, const Words& headers) {
      const Words package =
          installed.pkg_config({"--cflags", "--libs", "gpushim-" + binding.name + suffix});
      const Words macros{"-DNAME=" + binding.name, "-DAPI_" + binding.api,
                         "-DMAJOR=" + binding.major};
      check_finds_library(installed.build(source, macros + headers + package), binding);
    };
    const std::string loader = "gpushim/" + binding.name + "_loader.h";
    check("", "binding.c", {"-DHEADER=gpushim/" + binding.name + ".h"});
    check("-vendor-headers", "binding.c",
          {"-DHEADER=" + binding.vendor_header, "-DLOADER_HEADER=" + loader});
    check("-cxx", "loader_only.c", {"-DHEADER=" + loader});
  }
}

TEST_CASE("0.1: each shim still defines every symbol") {
  Installation installed;
  const std::string source = installed.scratch.write("empty.c", "int main(void) { return 0; }\n");
  for (const BindingName& binding : binding_names()) {
    if (binding.name != binding.binding) continue;
    Words link{"cc", source, "-o", installed.scratch / "empty"};
    for (const std::string& symbol : lines_of(read(frozen("symbols/" + binding.name + ".txt"))))
      link.push_back("-Wl,--require-defined=" + symbol);
    const Result result = run(link + installed.pkg_config({"--libs", "gpushim-" + binding.name}));
    CAPTURE(binding.name, result.err);
    CHECK(result.status == 0);
  }
}

TEST_CASE("0.1: each public header is still installed") {
  const Installation installed;
  for (const std::string& line : lines_of(read(frozen("names/headers.txt")))) {
    if (line.starts_with('#')) continue;
    const Words row = words_of(line);
    const Words options = installed.pkg_config({"--cflags-only-I", row.at(0)});
    for (const std::string& header : Words(row.begin() + 1, row.end())) {
      CAPTURE(row[0], header);
      CHECK(std::ranges::any_of(options, [&](const std::string& option) {
        return fs::exists(fs::path(option.substr(2)) / header);
      }));
    }
  }
}

}  // namespace gpushim::test
