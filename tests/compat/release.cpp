#include "compat/release.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cctype>

#include "support/config.hpp"
#include "support/needs.hpp"

namespace gpushim::test {
namespace {

std::string path_variable(std::string name) {
  std::ranges::transform(name, name.begin(), [](char letter) { return std::toupper(letter); });
  return "GPUSHIM_" + name + "_PATH=";
}

// The stand-ins' handles are short, so a long address is one that the system chose.
std::string without_addresses(std::string call) {
  constexpr std::size_t longest_handle = 6;
  for (std::size_t at = call.find("0x"); at != std::string::npos; at = call.find("0x", at + 1)) {
    const std::size_t size =
        std::min(call.find_first_not_of("0123456789abcdef", at + 2), call.size()) - at;
    if (size > longest_handle) call.replace(at, size, "ADDRESS");
  }
  return call;
}

}  // namespace

std::string frozen(const std::string& name) { return RELEASE_FOLDER "/" + name; }

std::string stand_in(const std::string& name) { return STAND_INS_FOLDER "/" + name; }

bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

std::vector<BindingName> binding_names() {
  std::vector<BindingName> names;
  for (const std::string& line : lines_of(read(frozen("names/bindings.txt")))) {
    if (line.starts_with('#')) continue;
    const Words row = words_of(line);
    names.push_back({row.at(0), row.at(1), row.at(2), row.at(3), row.at(4), row.at(5)});
  }
  return names;
}

void require_pocl() {
  if (!fs::exists("/etc/OpenCL/vendors/pocl.icd")) missing("PoCL is not installed");
}

void check_passes(const std::string& program, const Words& environment) {
  const Result result = run({program}, environment + Words{"STAND_INS=" STAND_INS_FOLDER});
  CAPTURE(program, result.err);
  CHECK(result.out == "done\n");
  CHECK(result.status == 0);
}

void check_trace(const std::string& program, const std::string& name, const Words& settings,
                 const Renamed& renamed) {
  const Scratch scratch;
  check_passes(program, settings + Words{"GPUSHIM_TRACE_FILE=" + scratch / "trace"});
  CAPTURE(name);
  Words expected = lines_of(read(frozen("traces/" + name + ".txt")));
  for (std::string& call : expected) {
    const auto symbol = renamed.find(call.substr(0, call.find('(')));
    if (symbol != renamed.end()) call.replace(0, symbol->first.size(), symbol->second);
  }
  CHECK(calls_in(read(scratch / "trace")) == expected);
}

void check_finds_library(const std::string& program, const BindingName& binding) {
  CAPTURE(program, binding.name);
  const std::string variable = path_variable(binding.name);
  CHECK(succeed({program}, {variable + stand_in("vendor")}) ==
        stand_in("vendor/" + binding.library) + "\n");
  const std::string reason = succeed({program}, {variable + stand_in("absent")});
  CAPTURE(reason);
  CHECK(contains(reason, "no usable library"));
}

Words calls_in(const std::string& trace) {
  Words calls = lines_of(trace);
  for (std::string& call : calls) {
    const std::size_t thread = call.rfind("  thread ");
    const std::size_t unit = call.rfind(" µs", thread);
    call = without_addresses(
        call.substr(0, unit == std::string::npos ? thread : call.rfind("  ", unit)));
  }
  return calls;
}

Installation::Installation() {
  succeed({config::cmake, "--install", config::build, "--prefix", prefix()});
}

Words Installation::pkg_config(const Words& arguments) const {
  // The name of the folder for libraries depends on the distribution.
  const auto files = fs::recursive_directory_iterator(prefix());
  const auto found = std::ranges::find_if(
      files, [](const auto& file) { return file.path().filename() == "gpushim.pc"; });
  REQUIRE(found != end(files));
  const std::string folder = found->path().parent_path();
  return words_of(succeed(Words{"pkg-config"} + arguments,
                          {"PKG_CONFIG_LIBDIR=" + folder, "PKG_CONFIG_PATH="}));
}

Words Installation::compile_folder(const fs::path& folder, const Words& options) const {
  Words objects;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() != ".cpp") continue;
    objects.push_back(scratch / (folder.filename().string() + "-" + file.stem().string() + ".o"));
    succeed(Words{"c++", "-std=c++17", "-fno-exceptions", "-c", file, "-o", objects.back()} +
            options);
  }
  return objects;
}

std::string Installation::build(const std::string& source, const Words& options) const {
  const Words compiler =
      source.ends_with(".c") ? Words{"cc", "-std=gnu11"} : Words{"c++", "-std=c++17"};
  std::string program = scratch / "program";
  // Before GCC 14, a C function that a header has lost is only a warning.
  succeed(compiler + Words{"-Werror", frozen("programs/" + source), "-o", program} + options +
          Words{"-ldl"});
  return program;
}

}  // namespace gpushim::test
