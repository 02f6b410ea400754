// gpushim smoke.
#include <algorithm>

#include "backend.hpp"
#include "brief_error.hpp"
#include "commands.hpp"
#include "isolate.hpp"
#include "json.hpp"
#include "messages.hpp"
#include "output.hpp"

namespace gpushim::tool {
namespace {

constexpr const char* failed = "failed";
constexpr const char* loaded_only = "loaded only";
constexpr const char* not_installed = "not installed";

struct Row {
  std::string binding;
  std::string result;
  std::string library;
  std::string device;
  std::string reason;
  std::string brief_reason = reason;
};

Row check(const Backend& backend) {
  if (gpushim_load(backend.library()) == 0) {
    return {backend.binding,
            not_installed,
            "",
            "",
            gpushim_error(backend.library()),
            brief_error(backend.library())};
  }
  const std::string library = gpushim_path(backend.library());
  const Operations operations = backend.operations();
  if (!operations.check)
    return {backend.binding, loaded_only, library, "", "this API has no smoke check"};
  try {
    const Checked checked = operations.check();
    if (!checked.devices.empty())
      return {backend.binding, "passed", library, joined(device_labels(checked.devices), "; "), ""};
    if (checked.target.empty()) return {backend.binding, loaded_only, library, "", checked.reason};
    return {backend.binding, "compiled only", library, "",
            (checked.reason.empty() ? "no device" : checked.reason) + "; compiled for " +
                checked.target};
  } catch (const NotInstalled& missing) {
    return {backend.binding, not_installed, library, "", missing.what(), missing.brief};
  } catch (const std::exception& error) {
    return {backend.binding, failed, library, "", describe(error)};
  }
}

Fields check_fields(FieldReader& arguments) {
  const Row row = check(backend_for(arguments.text()));
  return {row.binding, row.result, row.library, row.device, row.reason, row.brief_reason};
}
const Job check_job("check", check_fields);

Row check_apart(const std::string& name, const Options& options) {
  const auto [fields, trouble] = isolate(check_job, {name}, {options.timeout});
  if (!trouble.empty()) return {"", failed, "", "", "the library " + trouble};
  return {fields.at(0), fields.at(1), fields.at(2), fields.at(3), fields.at(4), fields.at(5)};
}

std::string as_text(const std::string& name, const Row& row, bool verbose) {
  std::string text =
      row.library + "\n" + row.device + "\n" + (verbose ? row.reason : row.brief_reason);
  if (row.result == failed)
    text += "\n`gpushim info " + name + "` looks for the cause, and --trace shows each call.";
  return text;
}

}  // namespace

int smoke(const Options& options) {
  std::vector<std::string> objects;
  int status = 0;
  bool has_more = false;
  for (const std::string& name : options.apis) {
    const Row row = check_apart(name, options);
    objects.push_back(json_object({{"api", json_text(name)},
                                   {"binding", json_text(row.binding)},
                                   {"result", json_text(row.result)},
                                   {"library", json_text(row.library)},
                                   {"device", json_text(row.device)},
                                   {"reason", json_text(row.reason)}}));
    if (!options.json) print_row(name, row.result, as_text(name, row, options.verbose));
    has_more = has_more || row.reason != row.brief_reason;
    if (row.result == failed) status = 1;
    if (row.result == not_installed &&
        std::count(options.required.begin(), options.required.end(), name) != 0) {
      complain(name + " is required, but is not installed\n");
      status = 1;
    }
  }
  if (options.json) {
    print(json_report(objects));
  } else if (has_more && !options.verbose) {
    print(verbose_hint);
  }
  return status;
}

}  // namespace gpushim::tool
