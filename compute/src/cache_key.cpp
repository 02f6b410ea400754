#include "cache_key.hpp"

#include "cache.hpp"
#include "failure.hpp"
#include "source/includes.hpp"

namespace gpushim::compute::detail {

std::optional<std::string> cache_key(const std::string& toolchain, const Source& source) {
  std::string key;
  const auto add = [&](std::string_view label, std::string_view value) {
    key.append(join({label, " ", value.size(), "\n"})).append(value).append("\n");
  };
  IncludeFinder finder(source.options.flags, source.toolkit_folders);
  const auto add_files_of = [&](const std::string& text) {
    for (const IncludedFile& included : finder.files_of(text)) {
      add(utf8_of(included.found_as), utf8_of(included.file));
      if (included.text)
        add("contents", join({included.text->size(), " ", digest(*included.text)}));
    }
  };

  add("toolchain", toolchain);
  add("source", source.text);
  for (const std::string& flag : source.options.flags) add("flag", flag);
  for (const char* name : flag_variables) add("flag", environment_variable(name));
  for (const char* name : folder_variables) add(name, environment_variable(name));
  add_files_of(source.text);
  for (const auto& [name, text] : source.options.headers) {
    add("header", name);
    add("text", text);
    add_files_of(text);
  }
  for (const std::string& expression : source.options.name_expressions) add("name", expression);
  if (!finder.is_complete()) return std::nullopt;
  return key;
}

}  // namespace gpushim::compute::detail
