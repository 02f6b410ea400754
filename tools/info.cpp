// gpushim info.
#include <gpushim/detail/library.hpp>

#include <filesystem>

#include "backend.hpp"
#include "commands.hpp"
#include "isolate.hpp"
#include "json.hpp"
#include "row.hpp"

namespace gpushim::tool {
namespace {

struct Facts {
  std::string binding;
  std::string status;
  std::string file;
  std::string found_by;
  std::string version;
  int functions = 0;
  int functions_in_binding = 0;
  std::vector<std::string> devices;
  std::vector<std::pair<std::string, std::string>> rejected;
  std::string message;
};

const char* status_of(gpushim_cause cause) {
  switch (cause) {
    case GPUSHIM_OK:
      return "loaded";
    case GPUSHIM_NOT_INSTALLED:
      return "not installed";
    case GPUSHIM_DEPENDENCY_MISSING:
      return "dependency missing";
    case GPUSHIM_WRONG_ARCHITECTURE:
      return "wrong architecture";
    case GPUSHIM_NOT_A_LIBRARY:
      return "not a library";
    case GPUSHIM_STUB:
      return "stub";
    case GPUSHIM_WRONG_MAJOR:
      return "wrong major";
    case GPUSHIM_DISABLED:
      return "disabled";
    default:
      return "failed";
  }
}

Facts gather(const Backend& backend) {
  gpushim_library* library = backend.library();
  const bool loaded = gpushim_load(library) != 0;
  Facts facts;
  facts.binding = backend.binding;
  facts.status = status_of(gpushim_status(library));
  facts.message = gpushim_error(library);
  for (const auto& [candidate, reason] : detail::rejections(*library))
    facts.rejected.emplace_back(candidate, reason);
  for (const char* symbol : detail::StringList(backend.symbols)) {
    ++facts.functions_in_binding;
    facts.functions += gpushim_has(library, symbol);
  }
  if (!loaded) return facts;
  facts.file = std::filesystem::weakly_canonical(gpushim_path(library)).string();
  facts.found_by = detail::how_found(*library);
  const gpushim_version_number version = gpushim_version(library);
  if (version.major != 0)
    facts.version = std::to_string(version.major) + "." + std::to_string(version.minor);
  try {
    if (const auto devices = backend.operations().devices) facts.devices = devices();
  } catch (const std::exception& error) {
    facts.message = std::string("cannot list its devices: ") + error.what();
  }
  return facts;
}

std::string as_text(const Facts& facts) {
  if (facts.file.empty()) return facts.message;
  std::string text = facts.file + "\nfound by " + facts.found_by + "\n" +
                     (facts.version.empty() ? "" : "version " + facts.version + "; ") +
                     std::to_string(facts.functions) + " of the " +
                     std::to_string(facts.functions_in_binding) + " functions of " + facts.binding +
                     "\n";
  for (const std::string& device : facts.devices)
    text.append("device: ").append(device).append("\n");
  for (const auto& [candidate, why] : facts.rejected)
    text.append("passed over ").append(candidate).append(": ").append(why).append("\n");
  return text + facts.message;
}

std::string as_json(const std::string& name, const Facts& facts) {
  std::vector<std::string> devices;
  std::vector<std::string> rejected;
  devices.reserve(facts.devices.size());
  rejected.reserve(facts.rejected.size());
  for (const std::string& device : facts.devices) devices.push_back(json_text(device));
  for (const auto& [candidate, why] : facts.rejected) {
    rejected.push_back(json_object({{"candidate", json_text(candidate)}, {"why", json_text(why)}}));
  }
  return json_object({{"api", json_text(name)},
                      {"binding", json_text(facts.binding)},
                      {"status", json_text(facts.status)},
                      {"file", json_text(facts.file)},
                      {"found_by", json_text(facts.found_by)},
                      {"version", json_text(facts.version)},
                      {"functions", std::to_string(facts.functions)},
                      {"functions_in_binding", std::to_string(facts.functions_in_binding)},
                      {"devices", json_list(devices)},
                      {"rejected", json_list(rejected)},
                      {"message", json_text(facts.message)}});
}

}  // namespace

int info(const Options& options) {
  if (!options.required.empty()) throw UsageError("--require goes with smoke");
  std::vector<std::string> objects;
  for (const std::string& name : options.apis) {
    const auto show = [&](const Facts& facts) {
      return Fields{facts.status, as_text(facts), as_json(name, facts)};
    };
    Isolated row = isolate([&] { return show(gather(backend_for(name))); }, options.timeout);
    if (!row.trouble.empty()) {
      Facts lost;
      lost.status = "failed";
      lost.message = "the library " + row.trouble;
      row.fields = show(lost);
    }
    if (!options.json) print_row(name, row.fields.at(0), row.fields.at(1));
    objects.push_back(row.fields.at(2));
  }
  if (options.json) std::cout << json_report(objects);
  return 0;
}

}  // namespace gpushim::tool
