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
#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS
#endif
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

  // Goes on to another folder. The headers so far stay, since its own may include one of them.
  void move_to(const Files& files) {
    for (const auto& [path, text] : files) {
      files_[path] = text;
      taken_.erase(path);
    }
  }

  // Both leave out the files that have been taken already.
  std::string take_each(const Strings& paths) {
    std::string text;
    for (const std::string& path : paths) text += take(path);
    return text;
  }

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

// Without this, a shared library that holds a bundle would export the runtime's functions, and
// another's calls could reach them. What the system's headers declare must stay visible.
std::string hidden(const std::string& source) {
  std::string text = "GPUSHIM_DETAIL_BEGIN_HIDDEN\n";
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    text += line.starts_with("#include <")
                ? "GPUSHIM_DETAIL_END_HIDDEN\n" + line + "\nGPUSHIM_DETAIL_BEGIN_HIDDEN\n"
                : line + "\n";
  }
  return text + "GPUSHIM_DETAIL_END_HIDDEN\n";
}

}  // namespace

Files amalgamate(const Files& runtime, const std::vector<BindingFolder>& bindings) {
  Joiner ours(runtime);
  const std::string runtime_c = ours.take_all("include/*.h");
  // The public C++ headers, and what the wrappers include.
  const std::string runtime_cxx =
      ours.take_each({"include/gpushim/error.hpp", "include/gpushim/extension.hpp",
                      "include/gpushim/detail/names.hpp", "include/gpushim/detail/slot.hpp",
                      "include/gpushim/override.hpp"});
  // Headers first: a source for one operating system would keep them to itself.
  std::string runtime_source = ours.take_all("*.hpp");
  runtime_source += ours.take_all("*.cpp");
  std::string loaders;
  std::string views;
  std::string c_headers;
  std::string cxx_headers;
  std::string sources;
  Joiner joiner({});
  for (const auto& [name, files, manifest] : bindings) {
    loaders += Joiner(files).take_each(manifest.loader_headers);
    views += emit_directives(manifest.macros);
    joiner.move_to(files);
    c_headers += joiner.take_each(manifest.c_headers);
    cxx_headers += joiner.take_each(manifest.cxx_headers);
    sources += joiner.take_each(manifest.sources);
  }
  return {
      {"gpushim.h", fmt::format(header_file, "mark"_a = generated_mark, "runtime_c"_a = runtime_c,
                                "runtime_cxx"_a = runtime_cxx, "loaders"_a = loaders,
                                "c"_a = c_headers, "cxx"_a = cxx_headers)},
      {"gpushim.cpp",
       fmt::format(source_file, "mark"_a = generated_mark, "runtime"_a = hidden(runtime_source),
                   "views"_a = views, "bindings"_a = sources)}};
}

}  // namespace gpushim::gen
