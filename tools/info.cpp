// gpushim info.
#include "brief_error.hpp"
#include "commands.hpp"
#include "diagnosis.hpp"
#include "json.hpp"
#include "messages.hpp"
#include "output.hpp"

namespace gpushim::tool {
namespace {

const char* status_of(const Diagnosis& found) {
  if (!found.devices.answered) return "failed";
  switch (found.library.status) {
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
    case GPUSHIM_OUT_OF_MEMORY:
      return "out of memory";
    case GPUSHIM_OUT_OF_DESCRIPTORS:
      return "out of descriptors";
    case GPUSHIM_REFUSED_BY_SYSTEM:
      return "refused by system";
    case GPUSHIM_STATIC_PROGRAM:
      return "static program";
    default:
      return "failed";
  }
}

const char* name_of(Problem::Kind kind) {
  switch (kind) {
    case Problem::Kind::no_device:
      return "no device";
    case Problem::Kind::driver:
      return "driver";
    case Problem::Kind::mismatch:
      return "mismatch";
    case Problem::Kind::library:
      break;
  }
  return "library";
}

std::string loaded_text(const Diagnosis& found, bool verbose) {
  const LibraryFacts& library = found.library;
  const std::string version = version_text(library.version);
  std::string text = library.file + "\nfound by " + library.found_by + "\n" +
                     (version.empty() ? "" : "version " + version + "; ") +
                     std::to_string(library.functions) + " of the " +
                     std::to_string(library.functions_in_binding) + " functions of " +
                     library.backend->binding + "\n";
  for (const std::string& device : found.devices.names)
    text.append("device: ").append(device).append("\n");
  for (const auto& [candidate, why] : library.rejected) {
    if (verbose || is_path(candidate))
      text.append("passed over ").append(candidate).append(": ").append(why).append("\n");
  }
  return text + found.devices.message;
}

std::string copy_text(const Copy& copy, const Backend* in_use) {
  std::vector<std::string> facts;
  if (copy.library.version.major != 0)
    facts.push_back("version " + version_text(copy.library.version));
  const Backend& backend = *copy.library.backend;
  if (&backend != in_use) facts.push_back(std::string("for gpushim::") + backend.binding);
  if (backend.operations().devices != nullptr) {
    const std::size_t count = copy.devices.names.size();
    facts.push_back(count == 0 ? "no device"
                               : std::to_string(count) + (count == 1 ? " device" : " devices"));
  }
  return "other copy" + (facts.empty() ? "" : " (" + joined(facts, ", ") + ")") + ": " +
         assignment(copy.variable, copy.path);
}

std::string as_text(const Diagnosis& found, bool verbose) {
  const LibraryFacts& library = found.library;
  const std::string& failure = verbose ? library.message : library.brief_message;
  std::vector<std::string> lines{library.loaded() ? loaded_text(found, verbose) : failure};
  for (const Copy& copy : found.other_copies) lines.push_back(copy_text(copy, library.backend));
  std::string heading;
  for (const auto& [cause, cure, kind] : found.problems) {
    if (heading != name_of(kind)) {
      heading = name_of(kind);
      lines.push_back(heading + ":");
    }
    lines.push_back("  cause: " + cause);
    if (!cure.empty()) lines.push_back("  cure:  " + cure);
  }
  return joined(lines, "\n");
}

template <typename Item, typename Convert>
std::string json_list_of(const std::vector<Item>& items, Convert convert) {
  std::vector<std::string> values;
  values.reserve(items.size());
  for (const Item& item : items) values.push_back(convert(item));
  return json_list(values);
}

std::string rejection_json(const std::pair<std::string, std::string>& rejection) {
  return json_object(
      {{"candidate", json_text(rejection.first)}, {"why", json_text(rejection.second)}});
}

std::string copy_json(const Copy& copy) {
  return json_object({{"file", json_text(copy.library.file)},
                      {"binding", json_text(copy.library.backend->binding)},
                      {"version", json_text(version_text(copy.library.version))},
                      {"devices", json_list_of(copy.devices.names, json_text)},
                      {"variable", json_text(copy.variable)},
                      {"value", json_text(copy.path)}});
}

std::string problem_json(const Problem& problem) {
  return json_object({{"kind", json_text(name_of(problem.kind))},
                      {"cause", json_text(problem.cause)},
                      {"cure", json_text(problem.cure)}});
}

std::string as_json(const std::string& name, const Diagnosis& found) {
  const LibraryFacts& library = found.library;
  return json_object(
      {{"api", json_text(name)},
       {"binding", json_text(library.backend != nullptr ? library.backend->binding : "")},
       {"status", json_text(status_of(found))},
       {"file", json_text(library.file)},
       {"found_by", json_text(library.found_by)},
       {"version", json_text(version_text(library.version))},
       {"functions", std::to_string(library.functions)},
       {"functions_in_binding", std::to_string(library.functions_in_binding)},
       {"devices", json_list_of(found.devices.names, json_text)},
       {"rejected", json_list_of(library.rejected, rejection_json)},
       {"message", json_text(library.loaded() ? found.devices.message : library.message)},
       {"other_copies", json_list_of(found.other_copies, copy_json)},
       {"problems", json_list_of(found.problems, problem_json)}});
}

}  // namespace

int info(const Options& options) {
  if (!options.required.empty()) throw UsageError("--require goes with smoke");
  std::vector<std::string> objects;
  bool has_more = false;
  for (const std::string& name : options.apis) {
    const Diagnosis found = diagnose(name, options.timeout);
    if (!options.json) print_row(name, status_of(found), as_text(found, options.verbose));
    objects.push_back(as_json(name, found));
    has_more = has_more || found.library.message != found.library.brief_message;
  }
  if (options.json) {
    print(json_report(objects));
  } else if (has_more && !options.verbose) {
    print(verbose_hint);
  }
  return 0;
}

}  // namespace gpushim::tool
