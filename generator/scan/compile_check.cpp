#include "scan/compile_check.hpp"

#include <iostream>

#include "base/watchdog.hpp"
#include "scan/clang.hpp"

namespace gpushim::gen {
namespace {

constexpr std::string_view binding_folder = "/gpushim-gen/binding/";

// The binding's sources get these through <string> and <cstdint>, which take far longer to parse.
constexpr const char* c_library_includes =
    "#include <stddef.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n";

std::string includes_of(const Files& files, std::string_view prefix, std::string_view suffix) {
  std::string text;
  for (const auto& file : files) {
    if (file.first.starts_with(prefix) && file.first.ends_with(suffix))
      text += fmt::format("#include \"{}{}\"\n", binding_folder, file.first);
  }
  return text;
}

// clang finds a file in memory only by its exact path, so "../a.h" must be spelled out.
std::string with_plain_includes(const std::string& name, std::string text, const Files& files) {
  constexpr std::string_view start = "#include \"";
  for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at)) {
    at += start.size();
    const std::size_t length = text.find('"', at) - at;
    const std::string target =
        (std::filesystem::path(name).parent_path() / text.substr(at, length)).lexically_normal();
    if (files.contains(target)) text.replace(at, length, std::string(binding_folder) + target);
  }
  return text;
}

Strings arguments_for(const CompileCheck& check, const Spec& spec, const View& view) {
  Strings arguments{view.is_cxx() ? "-xc++" : "-xc",
                    "-std=gnu" + language_name(view.language).substr(1),
                    "-w",
                    "-ferror-limit=0",
                    "-fno-exceptions",
                    fmt::format("-I{}vendor", binding_folder),
                    fmt::format("-I{}include", binding_folder),
                    "-I" + check.runtime_headers.string()};
  if (!check.library_headers.empty()) arguments.push_back("-I" + check.library_headers.string());
  for (const std::string& argument : spec.arguments) {
    if (!view.is_cxx() || !argument.starts_with("-std=")) arguments.push_back(argument);
  }
  for (const std::string& macro : view.define) arguments.push_back("-D" + macro);
  return arguments;
}

// Returns false if a missing header kept the source from being checked.
bool compile(const CompileCheck& check, const Files& files, const Spec& spec, const View& view,
             const std::string& source) {
  std::map<std::string, std::string> in_memory;
  for (const auto& [name, text] : files) {
    if (!name.ends_with(".json"))
      in_memory[std::string(binding_folder) + name] = with_plain_includes(name, text, files);
  }
  const Watchdog watchdog("the generated code");
  const Unit unit(source, arguments_for(check, spec, view), std::move(in_memory));
  Strings errors = unit.errors();
  if (errors.empty()) return true;
  for (std::string& error : errors) error = replace_all(error, binding_folder, "");
  if (unit.has_fatal_error()) {
    std::cerr << "gpushim-gen: cannot check that the binding compiles: " << errors.back() << '\n';
    return false;
  }
  constexpr std::size_t most_errors = 5;
  errors.resize(std::min(errors.size(), most_errors));
  throw Error(
      "the binding would not compile {}, so nothing is written:\n{}\n"
      "Correct the supplement that has the error, or leave out the declaration with these lines in "
      "a spec:\n\n[[omit]]\nnames = [\"NAME\"]\nreason = \"it does not compile in the binding\"",
      view.is_cxx() ? "as C++" : "in the view \"" + view.name + "\"", join(errors, "\n"));
}

View view_of_sources() {
  View view;
  view.language = Language::cxx17;
  return view;
}

}  // namespace

void CompileCheck::everything(const Files& files, const Spec& spec) const {
  for (const View& view : spec.views) {
    if (!view.platform && !compile(*this, files, spec, view, includes_of(files, "include/", ".h")))
      return;
  }
  compile(*this, files, spec, view_of_sources(),
          c_library_includes + includes_of(files, "", ".cpp"));
}

void CompileCheck::headers(const Files& files, const Spec& spec) const {
  compile(*this, files, spec, view_of_sources(),
          c_library_includes + includes_of(files, "include/", ".h"));
}

}  // namespace gpushim::gen
