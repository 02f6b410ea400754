#include "probe.hpp"

#include <gpushim/detail/library.hpp>

#include <cstdlib>
#include <filesystem>

#include "isolate.hpp"
#include "messages.hpp"

namespace gpushim::tool {
namespace {

// The fields are in the order in which ask_library reads them.
Fields library_fields(const Backend& backend) {
  gpushim_library* library = backend.library();
  const bool loaded = gpushim_load(library) != 0;
  int functions = 0;
  int functions_in_binding = 0;
  for (const char* symbol : detail::StringList(backend.symbols)) {
    ++functions_in_binding;
    functions += gpushim_has(library, symbol);
  }
  const gpushim_version_number version = gpushim_version(library);
  Fields fields{backend.binding,
                std::to_string(gpushim_status(library)),
                loaded ? std::filesystem::weakly_canonical(gpushim_path(library)).string() : "",
                loaded ? detail::how_found(*library) : "",
                std::to_string(version.major),
                std::to_string(version.minor),
                std::to_string(functions),
                std::to_string(functions_in_binding),
                gpushim_error(library),
                loaded ? "" : brief_error(library)};
  for (const auto& [candidate, reason] : detail::rejections(*library))
    fields.insert(fields.end(), {candidate, reason});
  return fields;
}

LibraryFacts ask_library(const std::function<Fields()>& job, std::chrono::seconds limit) {
  const Isolated answer = isolate(job, limit);
  LibraryFacts facts;
  if (!answer.trouble.empty()) {
    facts.message = facts.brief_message = "the library " + answer.trouble;
    return facts;
  }
  FieldReader fields(answer.fields);
  facts.backend = &backend_named(fields.text());
  facts.status = static_cast<gpushim_cause>(fields.number());
  facts.file = fields.text();
  facts.found_by = fields.text();
  facts.version = {fields.number(), fields.number()};
  facts.functions = fields.number();
  facts.functions_in_binding = fields.number();
  facts.message = fields.text();
  facts.brief_message = fields.text();
  while (!fields.at_end()) facts.rejected.push_back({fields.text(), fields.text()});
  return facts;
}

Fields device_fields(const Operations& operations) {
  std::vector<std::string> names;
  std::string message;
  try {
    names = device_labels(operations.devices());
  } catch (const std::exception& error) {
    message = "cannot list its devices: " + describe(error);
  }
  Fields fields{message};
  add_list(fields, names);
  const bool explains = names.empty() && operations.why_no_device != nullptr;
  add_problems(fields, explains ? operations.why_no_device() : Problems{});
  return fields;
}

DeviceFacts ask_devices(const Backend& backend, const std::function<void()>& prepare,
                        std::chrono::seconds limit) {
  const Operations operations = backend.operations();
  if (operations.devices == nullptr) return {};
  const Isolated answer = isolate(
      [&] {
        prepare();
        return device_fields(operations);
      },
      limit);
  DeviceFacts facts;
  if (!answer.trouble.empty()) {
    facts.message = "the library " + answer.trouble;
    facts.answered = false;
    return facts;
  }
  FieldReader fields(answer.fields);
  facts.message = fields.text();
  facts.names = fields.list();
  facts.problems = fields.problems();
  return facts;
}

void use_file(const Backend& backend, const std::string& path) {
  silence_this_process();
  gpushim_set_path(backend.library(), path.c_str());
}

// A program that uses two APIs of one SDK links their bindings of the same major.
const Backend& partner_of(const LibraryFacts& first, const std::string& api) {
  silence_this_process();
  gpushim_load(first.backend->library());
  const std::string same_major = api + std::to_string(first.version.major);
  for (const Backend& backend : backends()) {
    if (backend.binding == same_major && gpushim_load(backend.library()) != 0) return backend;
  }
  return backend_for(api);
}

}  // namespace

LibraryFacts probe_library(const std::string& name, std::chrono::seconds limit) {
  return ask_library([&] { return library_fields(backend_for(name)); }, limit);
}

DeviceFacts probe_devices(const Backend& backend, std::chrono::seconds limit) {
  // probe_library has logged the same search.
  return ask_devices(backend, [] { unsetenv("GPUSHIM_DEBUG"); }, limit);
}

LibraryFacts probe_file(const Backend& backend, const std::string& path,
                        std::chrono::seconds limit) {
  return ask_library(
      [&] {
        use_file(backend, path);
        return library_fields(backend);
      },
      limit);
}

DeviceFacts probe_devices_of_file(const Backend& backend, const std::string& path,
                                  std::chrono::seconds limit) {
  return ask_devices(backend, [&] { use_file(backend, path); }, limit);
}

bool has_device_without(const Backend& backend, const std::vector<std::string>& variables,
                        std::chrono::seconds limit) {
  const auto unset = [&] {
    silence_this_process();
    for (const std::string& variable : variables) unsetenv(variable.c_str());
  };
  return !ask_devices(backend, unset, limit).names.empty();
}

LibraryFacts probe_partner(const LibraryFacts& first, const std::string& api,
                           std::chrono::seconds limit) {
  // A build may leave APIs out.
  for (const std::string& name : api_names()) {
    if (name == api)
      return ask_library([&] { return library_fields(partner_of(first, api)); }, limit);
  }
  return {};
}

}  // namespace gpushim::tool
