// Joins source files by putting each included file of ours in the place of its first #include.
#include <fmt/format.h>
#include <sstream>

#include "bundle/bundle.hpp"

namespace gpushim::gen {
namespace {

namespace fs = std::filesystem;
using namespace fmt::literals;

constexpr const char* header_file = R"(/* {mark} as a bundle. Do not edit.
   It goes with gpushim.cpp. Define GPUSHIM_LOADER_ONLY to use it beside the vendors' own headers,
   or GPUSHIM_NO_WRAPPERS to do without the C++ wrappers. */
{runtime_c}
#if defined(__cplusplus) && !defined(GPUSHIM_NO_WRAPPERS)
#if __cplusplus >= 201703L || (defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#define GPUSHIM_DETAIL_WRAPPERS
{runtime_cxx}#endif
#endif

#if defined(GPUSHIM_DETAIL_RUNTIME_ONLY)
#elif defined(GPUSHIM_LOADER_ONLY)
{loaders}#else
#define GPUSHIM_DETAIL_STAND_INS
{c}
#ifdef GPUSHIM_DETAIL_WRAPPERS
{cxx}#endif
#endif
)";

// The runtime comes first, out of reach of the libraries' macros.
constexpr const char* source_file = R"(// {mark} as a bundle. Do not edit.
// Compile it as C++17 or later. With -fno-exceptions, it needs only the C library.
// With -DGPUSHIM_TRACING, it has the tracer too.
#undef GPUSHIM_LOADER_ONLY
#undef GPUSHIM_NO_WRAPPERS
#define GPUSHIM_DETAIL_RUNTIME_ONLY
#include "gpushim.h"
#undef GPUSHIM_DETAIL_RUNTIME_ONLY

{runtime}
{views}#include "gpushim.h"

{bindings})";

class Joiner {
 public:
  explicit Joiner(Files files) : files_(std::move(files)) {}

  // Those that match the glob and have not been taken yet.
  std::string take_all(const std::string& glob) {
    std::string text;
    for (const auto& file : files_) {
      if (matches_any({glob}, file.first)) text += take(file.first);
    }
    return text;
  }

 private:
  std::string take(const std::string& path) {
    if (!taken_.insert(path).second) return "";
    std::string text;
    std::istringstream lines(files_.at(path));
    for (std::string line; std::getline(lines, line);) {
      if (line == "#pragma once") continue;
      const std::string included = file_included_by(line, path);
      text += files_.contains(included) ? take(included) : is_the_runtimes(line) ? "" : line + "\n";
    }
    return text;
  }

  static bool is_the_runtimes(const std::string& line) {
    return line.starts_with("#include <gpushim/");
  }

  static std::string file_included_by(const std::string& line, const fs::path& includer) {
    constexpr std::string_view directive = "#include ";
    if (!line.starts_with(directive) || line.size() < directive.size() + 2) return "";
    const std::string name = line.substr(directive.size() + 1, line.size() - directive.size() - 2);
    return ((line.ends_with('>') ? "include" : includer.parent_path()) / name).lexically_normal();
  }

  Files files_;
  std::set<std::string> taken_;
};

// The macros with which the binding's sources see all of its functions.
std::string view_of(const Files& binding) {
  const std::string& text = binding.at("slots.cpp");
  const std::size_t start = text.find("#define GPUSHIM_DETAIL_STAND_INS");
  return text.substr(start, text.find("#include", start) - start);
}

}  // namespace

Files amalgamate(const Files& runtime, const std::vector<Files>& bindings) {
  Joiner ours(runtime);
  const std::string runtime_c = ours.take_all("include/*.h");
  std::string runtime_cxx = ours.take_all("include/gpushim/e*.hpp");
  for (const char* name : {"names", "slot", "override"})
    runtime_cxx += ours.take_all(fmt::format("include/*/{}.hpp", name));
  // Headers first: a source for one operating system would keep them to itself.
  std::string runtime_source = ours.take_all("*.hpp");
  runtime_source += ours.take_all("*.cpp");
  std::map<std::string, std::string> parts;
  for (const Files& binding : bindings) {
    parts["loaders"] += Joiner(binding).take_all("include/*_loader.h");
    parts["views"] += view_of(binding);
    Joiner joiner(binding);
    // Each API's first header comes before those that include it or that it includes.
    const std::string& slots = binding.at("slots.cpp");
    const std::size_t start =
        slots.find("include/gpushim/", slots.find("#define GPUSHIM_DETAIL_STAND_INS"));
    parts["c"] += joiner.take_all(slots.substr(start, slots.find(".hpp", start) - start) + ".h");
    parts["c"] += joiner.take_all("include/*.h");
    parts["cxx"] += joiner.take_all("include/*.hpp");
    for (const char* source : {"slots.cpp", "*.cpp"}) parts["sources"] += joiner.take_all(source);
  }
  return {
      {"gpushim.h", fmt::format(header_file, "mark"_a = generated_mark, "runtime_c"_a = runtime_c,
                                "runtime_cxx"_a = runtime_cxx, "loaders"_a = parts["loaders"],
                                "c"_a = parts["c"], "cxx"_a = parts["cxx"])},
      {"gpushim.cpp",
       fmt::format(source_file, "mark"_a = generated_mark, "runtime"_a = runtime_source,
                   "views"_a = parts["views"], "bindings"_a = parts["sources"])}};
}

}  // namespace gpushim::gen
