#include "probe.hpp"

#include <gpushim/detail/library.hpp>

#include "brief_error.hpp"
#include "isolate.hpp"
#include "messages.hpp"
#include "os/os.hpp"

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
                loaded ? os::real_path(gpushim_path(library)) : "",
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

LibraryFacts ask_library(const Job& job, const Fields& arguments, const Isolation& how) {
  const Isolated answer = isolate(job, arguments, how);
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

// The arguments are a binding, and then its file, unless the search is to find that.
const Backend& chosen_backend(FieldReader& arguments) {
  const Backend& backend = backend_named(arguments.text());
  if (!arguments.at_end()) gpushim_set_path(backend.library(), arguments.text().c_str());
  return backend;
}

Fields device_fields(FieldReader& arguments) {
  const Operations operations = chosen_backend(arguments).operations();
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
const Job devices_job("devices", device_fields);

DeviceFacts ask_devices(const Backend& backend, const std::string& file, const Isolation& how) {
  if (backend.operations().devices == nullptr) return {};
  Fields arguments{backend.binding};
  if (!file.empty()) arguments.push_back(file);
  const Isolated answer = isolate(devices_job, arguments, how);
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

// A program that uses two APIs of one SDK links their bindings of the same major.
const Backend& partner_of(FieldReader& arguments) {
  gpushim_load(backend_named(arguments.text()).library());
  const std::string api = arguments.text();
  const std::string same_major = api + arguments.text();
  for (const Backend& backend : backends()) {
    if (backend.binding == same_major && gpushim_load(backend.library()) != 0) return backend;
  }
  return backend_for(api);
}

const Job library_job("library", [](FieldReader& arguments) {
  return library_fields(backend_for(arguments.text()));
});
const Job file_job("file", [](FieldReader& arguments) {
  return library_fields(chosen_backend(arguments));
});
const Job partner_job("partner",
                      [](FieldReader& arguments) { return library_fields(partner_of(arguments)); });

}  // namespace

LibraryFacts probe_library(const std::string& name, std::chrono::seconds limit) {
  return ask_library(library_job, {name}, {limit});
}

DeviceFacts probe_devices(const Backend& backend, std::chrono::seconds limit) {
  // probe_library has logged the same search.
  return ask_devices(backend, "", {limit, ChildOutput::shown, {"GPUSHIM_DEBUG"}});
}

LibraryFacts probe_file(const Backend& backend, const std::string& path,
                        std::chrono::seconds limit) {
  return ask_library(file_job, {backend.binding, path}, {limit, ChildOutput::dropped});
}

DeviceFacts probe_devices_of_file(const Backend& backend, const std::string& path,
                                  std::chrono::seconds limit) {
  return ask_devices(backend, path, {limit, ChildOutput::dropped});
}

bool has_device_without(const Backend& backend, const std::vector<std::string>& variables,
                        std::chrono::seconds limit) {
  return !ask_devices(backend, "", {limit, ChildOutput::dropped, variables}).names.empty();
}

LibraryFacts probe_partner(const LibraryFacts& first, const std::string& api,
                           std::chrono::seconds limit) {
  // A build may leave APIs out.
  for (const std::string& name : api_names()) {
    if (name != api) continue;
    return ask_library(partner_job,
                       {first.backend->binding, api, std::to_string(first.version.major)},
                       {limit, ChildOutput::dropped});
  }
  return {};
}

}  // namespace gpushim::tool
