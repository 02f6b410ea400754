#include "includes.hpp"

#include <algorithm>
#include <sstream>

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

// Returns the file names in #include, #import, #embed and __has_include. A name that a macro
// computes is returned as an empty one.
std::set<std::string> included_names(const std::string& raw) {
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
      const bool is_written = starts_with(rest, "\"") || starts_with(rest, "<");
      const char* ends = starts_with(rest, "<") ? ">\n" : "\"\n";
      names.emplace(is_written ? rest.substr(1, rest.find_first_of(ends, 1) - 1) : "");
    }
  }
  return names;
}

bool has_any(std::string_view flag, std::initializer_list<std::string_view> parts) {
  return !starts_with(flag, "-D") && !starts_with(flag, "-U") &&
         std::any_of(parts.begin(), parts.end(),
                     [&](auto part) { return flag.find(part) != npos; });
}

// These two are for the flags that are not include folders.
bool may_name_source_text(std::string_view flag) {
  return starts_with(flag, "@") || has_any(flag, {"include", "imacros"});
}

bool may_name_a_file(std::string_view flag) {
  for (const std::string_view start : {"-i", "-X", "-Wp", "-B", "-F", "-fplugin", "-fprofile"}) {
    if (starts_with(flag, start)) return true;
  }
  return has_any(flag, {"pch", "path", "sysroot", "config", "bitcode", "module"});
}

bool is_within(const fs::path& file, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first ==
         folder.end();
}

}  // namespace

IncludeFinder::IncludeFinder(const std::vector<std::string>& flags,
                             std::vector<fs::path> toolkit_folders)
    : toolkit_folders_(std::move(toolkit_folders)) {
  add_flags(flags);
  for (const char* name : flag_variables) add_flags({environment_variable(name)});
  for (const char* name : folder_variables) {
    std::istringstream list(environment_variable(name));
    const char separator = fs::path::preferred_separator == '/' ? ':' : ';';
    for (std::string folder; std::getline(list, folder, separator);) {
      folders_.insert(path_from_utf8(folder));
    }
  }
}

// OpenCL splits a flag at its spaces and the other compilers do not, so this reads them both ways.
void IncludeFinder::add_flags(const std::vector<std::string>& flags) {
  std::vector<std::string> words;
  for (const std::string& flag : flags) {
    std::istringstream stream(flag);
    for (std::string word; stream >> word;) words.push_back(word);
  }
  find_folders(flags);
  find_folders(words);
}

void IncludeFinder::find_folders(const std::vector<std::string>& flags) {
  constexpr std::array<std::string_view, 6> options{
      "-I", "--include-path", "--include-directory", "-isystem", "-iquote", "-idirafter"};
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    const auto* const option = std::find_if(options.data(), options.data() + options.size(),
                                            [&](auto start) { return starts_with(*flag, start); });
    if (option == options.data() + options.size()) {
      if (!starts_with(*flag, "-") && !starts_with(*flag, "@")) continue;
      has_unknown_flag_ |= may_name_a_file(*flag);
      is_complete_ &= !may_name_source_text(*flag);
      continue;
    }
    std::string_view folder = std::string_view(*flag).substr(option->size());
    if (folder.empty() && flag + 1 != flags.end()) folder = *++flag;
    // Quotes may hide spaces, and each compiler has its own rules for them.
    is_complete_ &= folder.find_first_of("\"'") == npos;
    folders_.insert(path_from_utf8(std::string(trim_start(folder, "= "))));
  }
}

std::vector<IncludedFile> IncludeFinder::files_of(const std::string& text) {
  std::vector<IncludedFile> found;
  try {
    // The order of the files is part of the cache's key.
    for (std::vector<IncludedFile> unread{{{}, {}, {}, text}}; !unread.empty();) {
      const IncludedFile includer = std::move(unread.back());
      unread.pop_back();
      const auto known = static_cast<std::ptrdiff_t>(found.size());
      add_includes(includer, found);
      unread.insert(unread.end(), found.begin() + known, found.end());
    }
  } catch (const std::system_error&) {
    is_complete_ = false;  // Windows refuses a path that is not UTF-8.
  }
  return found;
}

void IncludeFinder::add_includes(const IncludedFile& includer, std::vector<IncludedFile>& found) {
  for (const std::string& name : included_names(includer.text.value_or(""))) {
    if (name.empty()) {
      // What a toolkit's header computes is another of the toolkit's headers.
      is_complete_ = is_complete_ && includer.is_from_toolkit;
      continue;
    }
    const auto look_in = [&](const fs::path& folder) {
      if (std::optional<IncludedFile> file = try_file(folder, name))
        found.push_back(std::move(*file));
    };
    look_in(includer.file.parent_path());
    std::for_each(folders_.begin(), folders_.end(), look_in);
  }
}

std::optional<IncludedFile> IncludeFinder::try_file(const fs::path& in, const std::string& name) {
  const fs::path candidate = in / path_from_utf8(name);
  std::error_code error;
  if (!fs::is_regular_file(candidate, error)) return std::nullopt;
  const fs::path folder = fs::canonical(fs::absolute(candidate, error).parent_path(), error);
  IncludedFile found{name, candidate, folder / candidate.filename(), std::nullopt};
  found.is_from_toolkit = std::any_of(toolkit_folders_.begin(), toolkit_folders_.end(),
                                      [&](const fs::path& own) { return is_within(folder, own); });
  if (seen_.insert(found.file).second) {
    found.text = read_file(found.file);
    is_complete_ = is_complete_ && found.text;
  }
  return found;
}

}  // namespace gpushim::compute::detail
