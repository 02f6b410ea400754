// None of the compilers reports which files it read. So the key covers every file that an #include
// could refer to, even if the #include is in a comment or a false condition.
#include "cache_key.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "cache.hpp"
#include "environment.hpp"
#include "failure.hpp"

namespace gpushim::compute::detail {
namespace {

constexpr std::string_view blanks = " \t\f\v";
constexpr std::size_t npos = std::string_view::npos;

bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

bool ends_with(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

std::string_view trim_start(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

std::string_view trim_end(std::string_view text, std::string_view characters) {
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::string without_line_splices(const std::string& text) {
  std::string joined;
  joined.reserve(text.size());
  for (const char character : text) {
    const std::string_view line = character == '\n' ? trim_end(joined, " \t\r") : "";
    if (ends_with(line, "\\")) {
      joined.resize(line.size() - 1);
    } else {
      joined += character;
    }
  }
  return joined;
}

// Returns the file names in #include, #import, #embed and __has_include, or nothing if a macro
// computes one of them.
std::optional<std::set<std::string>> included_names(const std::string& raw) {
  const std::string joined = without_line_splices(raw);
  const std::string_view text = joined;
  std::set<std::string> names;
  for (const std::string_view word : {"include", "import", "embed"}) {
    for (std::size_t at = text.find(word); at != npos; at = text.find(word, at + 1)) {
      const std::string_view head = trim_end(text.substr(0, at), blanks);
      std::string_view rest = text.substr(at + word.size());
      if (starts_with(rest, "_next")) rest.remove_prefix(5);
      rest = trim_start(rest, blanks);
      if (ends_with(head, "__has_") && starts_with(rest, "(")) {
        rest = trim_start(rest.substr(1), blanks);
      } else if (!ends_with(head, "#") && !ends_with(head, "%:") && !ends_with(head, "*/")) {
        continue;
      }
      if (!starts_with(rest, "\"") && !starts_with(rest, "<")) return std::nullopt;
      names.emplace(rest.substr(1, rest.find_first_of(rest[0] == '<' ? ">\n" : "\"\n", 1) - 1));
    }
  }
  return names;
}

// Whether a flag other than those for include folders and macros may name a file to read.
bool may_name_a_file(std::string_view flag) {
  if (starts_with(flag, "-D") || starts_with(flag, "-U")) return false;
  for (const std::string_view start :
       {"@", "-i", "-X", "-Wp", "-B", "-F", "-fplugin", "-fprofile"}) {
    if (starts_with(flag, start)) return true;
  }
  const auto has = [&](std::string_view part) { return flag.find(part) != npos; };
  return has("include") || has("imacros") || has("pch") || has("path") || has("sysroot") ||
         has("config") || has("bitcode") || has("module");
}

class KeyWriter {
 public:
  void add(std::string_view label, std::string_view value) {
    key += join({label, " ", value.size(), "\n"});
    key += value;
    key += '\n';
  }

  // OpenCL splits a flag at its spaces and the other compilers do not, so look for include folders
  // both ways.
  void add_flags(const std::vector<std::string>& flags) {
    std::vector<std::string> words;
    for (const std::string& flag : flags) {
      add("flag", flag);
      std::istringstream stream(flag);
      for (std::string word; stream >> word;) words.push_back(word);
    }
    find_folders(flags);
    find_folders(words);
  }

  void add_folder_list(const char* name) {
    const std::string list = environment_variable(name);
    add(name, list);
    std::istringstream stream(list);
    const char separator = fs::path::preferred_separator == '/' ? ':' : ';';
    for (std::string folder; std::getline(stream, folder, separator);) {
      folders_.insert(path_from_utf8(folder));
    }
  }

  void add_includes_of(const std::string& text) {
    std::vector<std::pair<std::string, fs::path>> unread{{text, fs::path()}};
    while (!unread.empty() && is_complete) {
      const auto [includer, includer_folder] = std::move(unread.back());
      unread.pop_back();
      const std::optional<std::set<std::string>> names = included_names(includer);
      is_complete = names.has_value();
      for (const std::string& name : names.value_or(std::set<std::string>())) {
        add_file(includer_folder / path_from_utf8(name), unread);
        for (const fs::path& folder : folders_) add_file(folder / path_from_utf8(name), unread);
      }
    }
  }

  std::string key;
  bool is_complete = true;

 private:
  void find_folders(const std::vector<std::string>& flags) {
    constexpr std::array<std::string_view, 6> options{
        "-I", "--include-path", "--include-directory", "-isystem", "-iquote", "-idirafter"};
    for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
      const auto* const option =
          std::find_if(options.data(), options.data() + options.size(),
                       [&](auto start) { return starts_with(*flag, start); });
      if (option == options.data() + options.size()) {
        if (starts_with(*flag, "-") || starts_with(*flag, "@"))
          is_complete &= !may_name_a_file(*flag);
        continue;
      }
      std::string_view folder = std::string_view(*flag).substr(option->size());
      if (folder.empty() && flag + 1 != flags.end()) folder = *++flag;
      // Quotes may hide spaces, and each compiler has its own rules for them.
      is_complete &= folder.find_first_of("\"'") == npos;
      folders_.insert(path_from_utf8(std::string(trim_start(folder, "= "))));
    }
  }

  void add_file(const fs::path& candidate, std::vector<std::pair<std::string, fs::path>>& unread) {
    std::error_code error;
    if (!fs::is_regular_file(candidate, error)) return;
    const fs::path folder = fs::canonical(fs::absolute(candidate, error).parent_path(), error);
    const fs::path file = folder / candidate.filename();
    add(utf8_of(candidate), utf8_of(file));
    if (!seen_.insert(file).second) return;
    std::optional<std::string> text = read_file(file);
    is_complete &= text.has_value();
    if (!text) return;
    add("contents", join({text->size(), " ", digest(*text)}));
    unread.emplace_back(std::move(*text), folder);
  }

  std::set<fs::path> folders_{fs::path()};
  std::set<fs::path> seen_;
};

}  // namespace

std::optional<std::string> cache_key(const std::string& toolchain, const Source& source) try {
  KeyWriter writer;
  writer.add("toolchain", toolchain);
  writer.add("source", source.text);
  writer.add_flags(source.options.flags);
  for (const char* name : {"HIPRTC_COMPILE_OPTIONS_APPEND", "HIPRTC_LINK_OPTIONS_APPEND",
                           "AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND"}) {
    writer.add_flags({environment_variable(name)});
  }
  for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    writer.add_folder_list(name);
  }
  writer.add_includes_of(source.text);
  for (const auto& [name, text] : source.options.headers) {
    writer.add("header", name);
    writer.add("text", text);
    writer.add_includes_of(text);
  }
  if (!writer.is_complete) return std::nullopt;
  return std::move(writer.key);
} catch (const std::system_error&) {
  // Windows refuses a path that is not UTF-8.
  return std::nullopt;
}

}  // namespace gpushim::compute::detail
