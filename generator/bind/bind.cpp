#include "bind/bind.hpp"

#include <iostream>

#include "bind/function_list.hpp"
#include "bind/spec_text.hpp"
#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"
#include "emit/report.hpp"
#include "scan/compile_check.hpp"
#include "scan/scan.hpp"

namespace gpushim::gen {
namespace {

namespace fs = std::filesystem;

// Returns a rule in Make's syntax, which CMake and Ninja read too. The rule's target is the
// depfile's path without its extension.
std::string depfile_text(const fs::path& depfile, const std::vector<fs::path>& inputs) {
  const auto escaped = [](const fs::path& path) {
    return replace_all(replace_all(replace_all(fs::absolute(path), "$", "$$"), "#", "\\#"), " ",
                       "\\ ");
  };
  std::string text = escaped(fs::path(depfile).replace_extension()) + ":";
  for (const fs::path& input : inputs) text += " \\\n  " + escaped(input);
  return text + "\n";
}

std::string summary(const Binding& binding) {
  std::map<std::string, int> counts;
  std::set<std::string> unanswered_types;
  int unanswered = 0;
  for (const Symbol& symbol : binding.symbols()) {
    ++counts[symbol.function->file];
    if (!has_no_failure_value(binding, *symbol.function)) continue;
    ++unanswered;
    unanswered_types.insert(declare(symbol.function->type.target(), ""));
  }
  Strings sources;
  for (const auto& [file, count] : counts) sources.push_back(fmt::format("{} in {}", count, file));
  std::string text = fmt::format("{}: bound {} functions ({})\n", binding.name(),
                                 binding.symbols().size(), join(sources, ", "));
  Strings foreign;
  for (const Declaration& declaration : binding.api.declarations) {
    if (declaration.kind == Declaration::Kind::include &&
        binding.spec.header_of(declaration.name) == nullptr && !contains(foreign, declaration.name))
      foreign.push_back(declaration.name);
  }
  if (!foreign.empty()) text += "  included, and not bound: " + join(foreign, ", ") + "\n";
  if (unanswered == 0) return text;
  const bool is_all = static_cast<std::size_t>(unanswered) == binding.symbols().size();
  return text +
         fmt::format("  {} abort if they cannot be called; name a value with --on-failure{}\n",
                     is_all ? "all" : std::to_string(unanswered),
                     is_all ? ""
                            : " TYPE=VALUE for: " +
                                  join({unanswered_types.begin(), unanswered_types.end()}, ", "));
}

}  // namespace

std::string bind(BindRequest request, const fs::path& runtime_headers) {
  request.only = function_patterns(request.only);
  request.exclude = function_patterns(request.exclude);
  const Located located = locate(request);
  const std::string origin = "the options";
  const Survey found = survey(parse_spec(spec_text(request, located, {}), origin),
                              located.include_folder, {request.own, request.foreign});
  std::cerr << unsupported_report(found.api);
  Discovered discovered{found.own_files, found.has_macros_for_cxx, {}};
  for (const Declaration& declaration : found.api.declarations) {
    if (declaration.kind == Declaration::Kind::function)
      discovered.functions.insert(declaration.name);
  }
  if (discovered.functions.empty())
    throw Error("there is no function to bind in {}; --own names a header that it includes",
                join(located.includes, ", "));
  const std::string text = spec_text(request, located, discovered);
  const Spec spec = parse_spec(text, origin);
  const Binding binding(found.api, spec);
  Files others;
  // A saved spec that says the same is kept, even if the user or another version laid it out.
  if (!request.write_spec.empty() && !holds_same_spec(request.write_spec, text))
    others[request.write_spec] = text;
  if (!request.depfile.empty())
    others[request.depfile] = depfile_text(request.depfile, found.inputs);
  const Files files = emit(binding);
  CompileCheck{runtime_headers, located.include_folder}.headers(files, spec);
  write_bindings({{request.out, files}}, others);
  return summary(binding);
}

}  // namespace gpushim::gen
