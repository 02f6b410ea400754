// The gpushim command.
#include <gpushim/detail/traced_call.hpp>

#include <algorithm>
#include <sstream>
#include <utility>

#include "backend.hpp"
#include "commands.hpp"
#include "isolate.hpp"
#include "os/os.hpp"
#include "output.hpp"

namespace {

using namespace gpushim::tool;

constexpr int wrong_usage = 2;

constexpr const char* commands_help =
    R"(Usage: gpushim info [API...|--all] [--verbose] [--json] [--timeout SECONDS]
       gpushim smoke [API...|--all] [--require API,...] [--trace] [--verbose] [--json]
                     [--timeout SECONDS]
       gpushim sdk [-- COMMAND...]

info says which library each API uses, which other copies there are, and why there is no device.
smoke gives each API a small task, such as a kernel or a matrix product, and checks the numbers
where there is a device. It exits with 1 if an API fails, or if a required one is not installed.
--trace logs each call to stderr. --verbose shows everything that the search tried.

sdk prints the folder of the drop-in SDK, or runs a build command so that it finds that SDK first.

)";

// Breaks a paragraph between words, into lines that fit the rest of the help.
std::string wrapped(const std::string& paragraph) {
  constexpr std::size_t width = 100;
  std::istringstream words(paragraph);
  std::string text;
  std::string line;
  for (std::string word; words >> word;) {
    if (line.size() + 1 + word.size() > width) text += std::exchange(line, "") + "\n";
    line += (line.empty() ? "" : " ") + word;
  }
  return text + line + "\n";
}

std::string usage() {
  const std::vector<std::string> apis = api_names();
  std::string list;
  for (const std::string& api : apis) {
    if (!list.empty()) list += api == apis.back() ? " and " : ", ";
    list += api;
  }
  return commands_help + wrapped("The APIs are " + list +
                                 ". The first seven are the default. A binding's name, such as "
                                 "cuda12, picks that binding.");
}

int run(const std::vector<std::string>& words) {
  run_job_if_child(words);
  if (std::any_of(words.begin(), std::find(words.begin(), words.end(), "--"),
                  [](const std::string& word) { return word == "--help" || word == "-h"; })) {
    print(usage());
    return 0;
  }
  if (words.empty()) throw UsageError("name a command");
  if (words.front() == "--version") {
    print(GPUSHIM_VERSION "\n");
    return 0;
  }
  if (words.front() == "sdk") return sdk({words.begin() + 1, words.end()});
  const auto command = words.front() == "info" ? info : words.front() == "smoke" ? smoke : nullptr;
  if (command == nullptr) throw UsageError("there is no command '" + words.front() + "'");
  const Options options = parse_options({words.begin() + 1, words.end()});
  if (options.trace) {
    if (os::variable("GPUSHIM_TRACE") != "errors") os::set_variable("GPUSHIM_TRACE", "1");
    gpushim::detail::trace::start();
  }
  return command(options);
}

}  // namespace

int main(int argc, char** argv) {
  os::prepare_standard_streams();
  try {
    return run(os::arguments(argc, argv));
  } catch (const UsageError& error) {
    complain(error.what() + ("\n\n" + usage()));
    return wrong_usage;
  } catch (const std::exception& error) {
    complain(error.what() + std::string("\n"));
    return 1;
  }
}
