#include "support/toolchain.hpp"

#include <algorithm>

#include "support/config.hpp"
#include "support/needs.hpp"
#include "support/target.hpp"

namespace gpushim::test {

Words apis_without(const std::string& api) {
  Words kept;
  Words dropped;
  // A binding is pinned after those that it uses.
  for (std::size_t index = 0; index < default_apis.size(); ++index) {
    const std::string& binding = default_bindings.at(index);
    const std::string manifest = read(config::source / "generated" / binding / "manifest.json");
    const auto is_used = [&](const std::string& other) {
      return manifest.find('"' + other + '"') != std::string::npos;
    };
    if (default_apis[index] == api || std::ranges::any_of(dropped, is_used)) {
      dropped.push_back(binding);
    } else {
      kept.push_back(default_apis[index]);
    }
  }
  return kept;
}

Words compiler(const std::string& family, const std::string& standard) {
  const bool cxx = standard.find("++") != std::string::npos;
  std::string program = cxx ? target().cxx : target().cc;
  if (family == "clang") {
    if (!fs::exists(config::clang)) missing("clang is not installed");
    program = config::clang;
  }
  const Words mode = family == "clang" && cxx ? Words{"--driver-mode=g++"} : Words{};
  return Words{program} + mode + Words{"-std=" + standard, cxx ? "-xc++" : "-xc"};
}

Words our_headers() {
  Words options{"-I" + (config::source / "runtime/include").string()};
  for (const auto& binding : fs::directory_iterator(config::source / "generated")) {
    options.push_back("-I" + (binding.path() / "include").string());
  }
  return options;
}

Words cxx_archives(const std::string& binding) {
  return {"-L" + target().archives.string(), "-lgpushim_" + binding + "_cxx", "-lgpushim_runtime"};
}

Words shim_archives(const std::string& binding) {
  return Words{"-lgpushim_" + binding} + cxx_archives(binding);
}

Words needed_libraries(const std::string& file) {
  Words needed;
  for (const std::string& line : lines_of(succeed({"readelf", "--dynamic", file}))) {
    if (line.find("(NEEDED)") != std::string::npos) needed.push_back(words_of(line).back());
  }
  return needed;
}

std::set<std::string> symbols(const Words& nm_arguments) {
  std::set<std::string> names;
  for (const std::string& line :
       lines_of(succeed(Words{target().nm, "--portability"} + nm_arguments))) {
    if (line.find(' ') != std::string::npos && !line.ends_with(':')) {
      names.insert(line.substr(0, line.find_first_of(" @")));
    }
  }
  return names;
}

}  // namespace gpushim::test
