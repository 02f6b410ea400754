// Headers that only give another name to a numbered one.
#include <fmt/core.h>

#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

// What a header adds under the API's name. `ending` follows the binding's name in its file name.
std::string unnumbered_names(const Binding& binding, const std::string& ending) {
  const std::string& api = binding.api.name;
  const std::string name = binding.name();
  if (ending == "_loader.h")
    return fmt::format(
        "#define gpushim_lib_{0} gpushim_lib_{1}\n#define GPUSHIM_DETAIL_MEANS_{0} ~, {1}\n", api,
        name);
  if (ending == ".hpp") {
    return fmt::format(
        "#include \"{0}.h\"\nnamespace gpushim {{\nnamespace {1} {{}}\nnamespace {0} = {1};\n}}\n",
        api, name);
  }
  const auto is_this_exclusive = [&](const Header& header) {
    return !header.exclusive_guard.empty() && ending == header.suffix + ".h";
  };
  if (std::ranges::any_of(binding.spec.headers, is_this_exclusive))
    return fmt::format("#include \"{}_loader.h\"\n", api);
  if (ending != ".h") {
    return fmt::format("#include \"{}{}\"\n", api, ending.ends_with(".hpp") ? ".hpp" : ".h");
  }
  std::string text = fmt::format("#include \"{}_loader.h\"\n", api);
  if (binding.spec.extensions) {
    text += fmt::format(
        "#define gpushim_{0}_extensions gpushim_{1}_extensions\n"
        "#define gpushim_{0}_load_extensions gpushim_{1}_load_extensions\n",
        api, name);
  }
  return text;
}

}  // namespace

Files emit_alias_headers(const Binding& binding, const Files& numbered) {
  const std::string banner = "/* " + binding.banner() + " */\n";
  const std::string folder = "include/gpushim/";
  Files files;
  for (const auto& file : binding.is_default() ? numbered : Files{}) {
    if (std::filesystem::path(file.first).parent_path() / "" != folder) continue;
    const std::string name = file.first.substr(folder.size());
    const std::string ending = name.substr(binding.name().size());
    files[fmt::format("{}{}{}", folder, binding.api.name, ending)] =
        fmt::format("{}#include \"{}\"\n{}", banner, name, unnumbered_names(binding, ending));
  }
  return files;
}

}  // namespace gpushim::gen
