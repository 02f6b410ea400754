#include "generator/tiny_api.hpp"

#include <catch2/catch_test_macros.hpp>

namespace gpushim::test {

TinyApi::TinyApi(const std::string& header) {
  scratch.write(spec, usual_spec());
  scratch.write(sdk + "/include/tiny.h", header);
  scratch.write(sdk + "/include/status.h", R"(#ifndef STATUS_H
#define STATUS_H
typedef enum { TINY_OK, TINY_ABSENT } tiny_status;
#endif
)");
}

std::string TinyApi::usual_spec() {
  return R"toml(format = 1
api = "tiny"
default_major = 1
conditions = ["defined(TINY_OPTION)"]
version = { major = "1" }
header = [{ includes = ["status.h", "tiny.h"] }]
view = [{ name = "option", define = ["TINY_OPTION"] }]
library = { name = "libtiny.so.1" }
failure = { status = "tiny_status", success = "TINY_OK", no_library = "TINY_ABSENT", no_function = "TINY_ABSENT" }
)toml";
}

Result TinyApi::generate() const {
  return generator({"generate", spec, "--sdk", sdk, "--out", out});
}

Subject TinyApi::subject() const {
  const Result result = generate();
  INFO(result.err);
  REQUIRE(result.status == 0);
  return {spec, out, sdk};
}

std::string in_c_linkage(const std::string& declarations) {
  return "#ifdef __cplusplus\nextern \"C\" {\n#endif\n" + declarations +
         "#ifdef __cplusplus\n}\n#endif\n";
}

std::map<std::string, std::string> snapshot(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    files[entry.path().lexically_relative(folder)] = entry.is_directory() ? "" : read(entry);
  }
  return files;
}

Words differing(const std::map<std::string, std::string>& first,
                const std::map<std::string, std::string>& second) {
  std::vector<std::pair<std::string, std::string>> entries;
  std::ranges::set_symmetric_difference(first, second, std::back_inserter(entries));
  Words paths;
  for (const auto& entry : entries) paths.push_back(entry.first);
  return paths;
}

}  // namespace gpushim::test
