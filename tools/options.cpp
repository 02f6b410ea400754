#include "options.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "backend.hpp"

namespace gpushim::tool {
namespace {

using Words = std::vector<std::string>;

// Scripts read the rows of these, so a new API does not join them.
const Words default_apis{"cuda", "nvrtc", "nvjitlink", "opencl", "hip", "hiprtc", "comgr"};

bool has(const Words& words, const std::string& word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

void add_apis(const std::string& list, const Words& known, Words& apis) {
  std::istringstream stream(list + ",");
  for (std::string api; std::getline(stream, api, ',');) {
    if (!has(known, api)) {
      std::string message = "there is no API '" + api + "'; there are:";
      for (const std::string& name : known) message += " " + name;
      throw UsageError(message);
    }
    apis.push_back(api);
  }
}

std::chrono::seconds parse_seconds(const std::string& text) {
  int seconds = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, seconds).ptr != end || seconds <= 0) {
    throw UsageError("--timeout takes a whole number of seconds, not '" + text + "'");
  }
  return std::chrono::seconds(seconds);
}

}  // namespace

Options parse_options(const Words& words) {
  const Words apis = api_names();
  Words known_apis = binding_names();
  known_apis.insert(known_apis.begin(), apis.begin(), apis.end());
  Options options;
  Words named;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string name = word->substr(0, word->find('='));
    const auto value = [&] {
      if (name != *word) return word->substr(name.size() + 1);
      if (word + 1 == words.end()) throw UsageError(name + " needs a value");
      return *++word;
    };
    if (*word == "--json") {
      options.json = true;
    } else if (*word == "--all") {
      named.insert(named.end(), apis.begin(), apis.end());
    } else if (*word == "--trace") {
      options.trace = true;
    } else if (*word == "--verbose") {
      options.verbose = true;
    } else if (name == "--require") {
      add_apis(value(), known_apis, options.required);
    } else if (name == "--timeout") {
      options.timeout = parse_seconds(value());
    } else if (name.rfind('-', 0) == 0) {
      throw UsageError("unknown option " + *word);
    } else {
      add_apis(*word, known_apis, named);
    }
  }
  if (named.empty()) named = default_apis;
  for (const std::string& api : known_apis) {
    if (has(named, api) || has(options.required, api)) options.apis.push_back(api);
  }
  return options;
}

}  // namespace gpushim::tool
