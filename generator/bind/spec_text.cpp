#include "bind/spec_text.hpp"

#include <toml++/toml.h>
#include <sstream>

#include "base/files.hpp"
#include "base/utf8.hpp"
#include "base/watchdog.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {
namespace {

// toml++ assumes that its strings are UTF-8.
std::string require_utf8(std::string text) {
  if (as_utf8(text) != text) throw Error("\"{}\" is not UTF-8", escape(text));
  return text;
}

std::string toml_text(const toml::node& node) {
  std::ostringstream text;
  text << toml::toml_formatter(
      node, toml::format_flags::allow_unicode_strings | toml::format_flags::indent_array_elements);
  return text.str();
}

void add_list(toml::table& table, const char* key, const Strings& items) {
  if (items.empty()) return;
  toml::array list;
  for (const std::string& item : items) list.push_back(require_utf8(item));
  table.insert(key, std::move(list));
}

toml::table& subtable(toml::table& parent, const char* key) {
  return *parent.emplace<toml::table>(key).first->second.as_table();
}

// An inline table stays under its parent's heading, so that a user can append the parent's keys.
toml::table& inline_table(toml::table& parent, const char* key) {
  toml::table& table = subtable(parent, key);
  table.is_inline(true);
  return table;
}

std::string trimmed(const std::string& text) {
  const std::size_t start = text.find_first_not_of(' ');
  return start == std::string::npos ? ""
                                    : text.substr(start, text.find_last_not_of(' ') + 1 - start);
}

toml::table scan_options(const BindRequest& request, const Located& located,
                         const Discovered& found) {
  toml::table table{{"report_unsupported", true}};
  Strings languages{language_name(Language::c11)};
  if (found.has_macros_for_cxx) languages.push_back(cxx_additions_view(true).name);
  add_list(table, "languages", languages);
  add_list(table, "keep_macros", {"*"});
  add_list(table, "arguments", located.arguments);
  add_list(table, "only", request.only);
  add_list(table, "exclude", request.exclude);
  return table;
}

toml::table header_table(const Located& located, const Discovered& found) {
  Strings files;
  for (const std::string& file : found.own_files) files.push_back(literal_glob(file));
  toml::table table;
  add_list(table, "includes", located.includes);
  add_list(table, "files", files);
  return table;
}

toml::table library_table(const Strings& libraries) {
  Strings elf;
  Strings windows;
  Strings macos;
  for (const std::string& name : libraries) {
    if (const std::string fault = fault_in_library_name(name); !fault.empty())
      throw Error("{}", fault);
    const bool is_apple = matches_any({"*.dylib", "*.framework/*"}, name);
    (lower(name).ends_with(".dll") ? windows : is_apple ? macos : elf).push_back(name);
  }
  toml::table table;
  add_list(table, "names", elf);
  if (!windows.empty()) add_list(subtable(table, "windows"), "names", windows);
  if (!macos.empty()) add_list(subtable(table, "macos"), "names", macos);
  return table;
}

toml::table failure_table(const Strings& entries, const std::set<std::string>& functions) {
  toml::table table;
  for (const std::string& entry : entries) {
    const std::size_t equals = entry.find('=');
    const std::string value = trimmed(entry.substr(equals + 1));
    const std::string subject = equals == std::string::npos ? "" : trimmed(entry.substr(0, equals));
    if (value.empty()) throw Error("--on-failure \"{}\" has no value", entry);
    const bool is_function = std::ranges::any_of(
        functions, [&](const std::string& name) { return matches_any({subject}, name); });
    toml::table& values =
        subject.empty() ? table
                        : inline_table(table, is_function ? "value_by_function" : "value_by_type");
    const std::string key = subject.empty() ? "value" : require_utf8(subject);
    if (!values.insert(key, require_utf8(value)).second)
      throw Error("--on-failure gives {} a second value",
                  subject.empty() ? "the integers" : subject);
  }
  return table;
}

}  // namespace

std::string spec_text(const BindRequest& request, const Located& located, const Discovered& found) {
  if (const std::string fault = fault_in_api_name(request.name); !fault.empty())
    throw Error("--name {}", fault);
  // toml++ sorts a table's keys, so the parts are printed one by one, in the order of reading.
  const std::vector<toml::table> parts{
      toml::table{{"format", spec_format}, {"api", request.name}},
      scan_options(request, located, found),
      toml::table{{"header", toml::array{header_table(located, found)}}},
      toml::table{{"library", library_table(request.libraries)}},
      toml::table{{"failure", failure_table(request.on_failure, found.functions)}}};
  const toml::value<std::string> folder(require_utf8(located.include_folder.native()));
  std::string text =
      fmt::format("# gpushim-gen generate THIS_FILE --sdk {} --out DIR\n", toml_text(folder));
  for (const toml::table& part : parts) text += "\n" + toml_text(part) + "\n";
  return text;
}

bool holds_same_spec(const std::filesystem::path& file, const std::string& text) {
  if (!std::filesystem::is_regular_file(file)) return false;
  try {
    const std::string saved = read_text(file);
    const Watchdog watchdog(file.string());
    return toml::parse(saved) == toml::parse(text);
  } catch (const std::runtime_error&) {
    return false;  // It is not text, or not TOML.
  }
}

}  // namespace gpushim::gen
