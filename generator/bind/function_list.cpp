#include "bind/function_list.hpp"

#include <sstream>

#include "base/error.hpp"
#include "base/files.hpp"

namespace gpushim::gen {
namespace {

void add_words(const std::string& text, Strings& words) {
  std::istringstream stream(replace_all(text, ",", " "));
  for (std::string word; stream >> word;) words.push_back(word);
}

}  // namespace

Strings read_function_list(const std::filesystem::path& file) {
  Strings names;
  std::istringstream lines(read_text(file));
  for (std::string line; std::getline(lines, line);)
    add_words(line.substr(0, line.find('#')), names);
  if (names.empty()) throw Error("{} lists no function", file.string());
  return names;
}

Strings function_patterns(const Strings& entries) {
  Strings patterns;
  for (const std::string& entry : entries) {
    // An entry with a dot or a slash is a path, since no function's name has either.
    if (entry.find_first_of("./") == std::string::npos) {
      add_words(entry, patterns);
    } else {
      std::ranges::move(read_function_list(entry), std::back_inserter(patterns));
    }
  }
  if (!entries.empty() && patterns.empty()) throw Error("a list of functions is empty");
  return patterns;
}

}  // namespace gpushim::gen
