#include "smoke/smoke.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <iostream>
#include <sstream>

#include <gpushim/comgr_loader.h>
#include <gpushim/cuda_loader.h>
#include <gpushim/hip_loader.h>
#include <gpushim/hiprtc_loader.h>
#include <gpushim/nvjitlink_loader.h>
#include <gpushim/nvrtc_loader.h>
#include <gpushim/opencl_loader.h>

#include "isolate.hpp"
#include "json.hpp"
#include "smoke/checks.hpp"

namespace gpushim::tool {
namespace {

constexpr const char* failed = "failed";
constexpr const char* not_installed = "not installed";

struct Backend {
  const char* api;
  gpushim_library* (*library)();
  Checked (*check)();
};

constexpr std::array backends{Backend{"cuda", gpushim_lib_cuda, check_cuda},
                              Backend{"nvrtc", gpushim_lib_nvrtc, check_nvrtc},
                              Backend{"nvjitlink", gpushim_lib_nvjitlink, check_nvjitlink},
                              Backend{"opencl", gpushim_lib_opencl, check_opencl},
                              Backend{"hip", gpushim_lib_hip, check_hip},
                              Backend{"hiprtc", gpushim_lib_hiprtc, check_hiprtc},
                              Backend{"comgr", gpushim_lib_comgr, check_comgr}};

struct Row {
  std::string api;
  std::string result;
  std::string library;
  std::string device;
  std::string reason;
};

// A row's fields after the API's name.
Fields check(const Backend& backend) {
  if (gpushim_load(backend.library()) == 0) {
    return {not_installed, "", "", gpushim_error(backend.library())};
  }
  const std::string library = gpushim_path(backend.library());
  try {
    const Checked checked = backend.check();
    if (!checked.device.empty()) return {"passed", library, checked.device, ""};
    return {"compiled only", library, "", "no device; compiled for " + checked.target};
  } catch (const NotInstalled& missing) {
    return {not_installed, library, "", missing.what()};
  } catch (const std::exception& error) {
    return {failed, library, "", error.what()};
  }
}

Row run(const Backend& backend, const Options& options) {
  const auto [fields, trouble] = isolate([&] { return check(backend); }, options.timeout);
  if (!trouble.empty()) return {backend.api, failed, "", "", "the library " + trouble};
  return {backend.api, fields.at(0), fields.at(1), fields.at(2), fields.at(3)};
}

void print_text(const Row& row) {
  constexpr int api_width = 11;
  constexpr int result_width = 15;
  std::cout << std::left << std::setw(api_width) << row.api << std::setw(result_width)
            << row.result;
  std::istringstream details(row.library + "\n" + row.device + "\n" + row.reason);
  int indent = 0;
  for (std::string line; std::getline(details, line);) {
    if (line.empty()) continue;
    std::cout << std::setw(indent) << "" << line << '\n';
    indent = api_width + result_width;
  }
  std::cout.flush();
}

void print_json(const std::vector<Row>& rows) {
  std::cout << R"({"format": 1, "apis": [)";
  for (const Row& row : rows) {
    std::cout << (&row == &rows.front() ? "\n" : ",\n") << R"(  {"api": )" << json_text(row.api)
              << R"(, "result": )" << json_text(row.result) << R"(, "library": )"
              << json_text(row.library) << R"(, "device": )" << json_text(row.device)
              << R"(, "reason": )" << json_text(row.reason) << '}';
  }
  std::cout << "\n]}\n";
}

}  // namespace

int smoke(const std::vector<std::string>& words) {
  std::vector<std::string> known;
  known.reserve(backends.size());
  for (const Backend& backend : backends) known.emplace_back(backend.api);
  const Options options = parse_options(words, known);
  const auto among = [](const std::vector<std::string>& apis, const char* api) {
    return std::find(apis.begin(), apis.end(), api) != apis.end();
  };
  std::vector<Row> rows;
  int status = 0;
  for (const Backend& backend : backends) {
    if (!among(options.apis, backend.api)) continue;
    const Row& row = rows.emplace_back(run(backend, options));
    if (!options.json) print_text(row);
    if (row.result == failed) status = 1;
    if (row.result == not_installed && among(options.required, backend.api)) {
      std::cerr << "gpushim: " << row.api << " is required, but is not installed\n";
      status = 1;
    }
  }
  if (options.json) print_json(rows);
  return status;
}

}  // namespace gpushim::tool
