// The spec that a request comes to. It is the user's to edit, so it lacks the generator's mark.
#include <fmt/format.h>

#include "bind/request.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* whole_spec = R"(# gpushim-gen generate THIS_FILE --sdk {folder} --out DIR
format = {format}
api = "{name}"
languages = {languages}
keep_macros = ["*"]
report_unsupported = true
{arguments}{only}{exclude}
[[header]]
includes = {includes}
{files}
[library]
{elf}{windows}{macos}
[failure]
{failure})";

std::string toml_string(const std::string& text) {
  if (as_utf8(text) != text) throw Error("\"{}\" is not UTF-8", escape(text));
  std::string quoted = "\"";
  for (const char letter : text) {
    const bool is_special = letter == '"' || letter == '\\';
    const bool is_control = std::iscntrl(static_cast<unsigned char>(letter)) != 0;
    quoted += is_control ? fmt::format("\\u{:04X}", static_cast<int>(letter))
                         : std::string(is_special ? "\\" : "") + letter;
  }
  return quoted + '"';
}

std::string array(const Strings& items) {
  Strings texts;
  for (const std::string& item : items) texts.push_back(toml_string(item));
  const std::string line = join(texts, ", ");
  constexpr std::size_t longest_line = 80;
  return line.size() <= longest_line ? "[" + line + "]" : "[\n  " + join(texts, ",\n  ") + ",\n]";
}

std::string line_unless_empty(const std::string& key, const Strings& items) {
  return items.empty() ? "" : key + " = " + array(items) + "\n";
}

std::string trimmed(const std::string& text) {
  const std::size_t start = text.find_first_not_of(' ');
  return start == std::string::npos ? ""
                                    : text.substr(start, text.find_last_not_of(' ') + 1 - start);
}

std::string failure_lines(const Strings& entries, const std::set<std::string>& functions) {
  std::map<std::string, std::string> values;
  for (const std::string& entry : entries) {
    const std::size_t equals = entry.find('=');
    const std::string value = trimmed(entry.substr(equals + 1));
    const std::string subject = equals == std::string::npos ? "" : trimmed(entry.substr(0, equals));
    if (value.empty()) throw Error("--on-failure \"{}\" has no value", entry);
    const bool is_function = std::ranges::any_of(
        functions, [&](const std::string& name) { return matches_any({subject}, name); });
    const std::string key =
        subject.empty()
            ? "value"
            : (is_function ? "value_by_function." : "value_by_type.") + toml_string(subject);
    if (!values.emplace(key, toml_string(value)).second)
      throw Error("--on-failure gives {} a second value",
                  subject.empty() ? "the integers" : subject);
  }
  std::string text;
  for (const auto& [key, value] : values) text += fmt::format("{} = {}\n", key, value);
  return text;
}

}  // namespace

std::string spec_text(const BindRequest& request, const Located& located, const Discovered& found) {
  if (const std::string fault = fault_in_api_name(request.name); !fault.empty())
    throw Error("--name {}", fault);
  Strings elf;
  Strings windows;
  Strings macos;
  for (const std::string& name : request.libraries) {
    if (const std::string fault = fault_in_library_name(name); !fault.empty())
      throw Error("{}", fault);
    const bool is_apple = matches_any({"*.dylib", "*.framework/*"}, name);
    (lower(name).ends_with(".dll") ? windows : is_apple ? macos : elf).push_back(name);
  }
  Strings languages{"c11"};
  if (found.has_macros_for_cxx) languages.push_back(cxx_macros_view().name);
  Strings files;
  for (const std::string& file : found.own_files) files.push_back(literal_glob(file));
  return fmt::format(
      whole_spec, "folder"_a = toml_string(located.include_folder), "format"_a = spec_format,
      "name"_a = request.name, "languages"_a = array(languages),
      "arguments"_a = line_unless_empty("arguments", located.arguments),
      "only"_a = line_unless_empty("only", request.only),
      "exclude"_a = line_unless_empty("exclude", request.exclude),
      "includes"_a = array(located.includes), "files"_a = line_unless_empty("files", files),
      "elf"_a = line_unless_empty("names", elf),
      "windows"_a = line_unless_empty("windows.names", windows),
      "macos"_a = line_unless_empty("macos.names", macos),
      "failure"_a = failure_lines(request.on_failure, found.functions));
}

}  // namespace gpushim::gen
