// Builds host_libraries.c.
#pragma once

#include <cctype>
#include <map>

#include "support/config.hpp"
#include "support/process.hpp"

namespace gpushim::test {

// The setting that makes an API use this file or folder.
inline std::string path_setting(std::string api, const std::string& path) {
  for (char& letter : api) letter = static_cast<char>(std::toupper(letter));
  return "GPUSHIM_" + api + "_PATH=" + path;
}

// Makes a library for each of these APIs, and returns the settings that select them.
inline Words host_libraries(const Scratch& scratch, const Words& apis) {
  const std::map<std::string, std::string> sonames{
      {"cuda", "libcuda.so.1"},       {"cublas", "libcublas.so.13"},
      {"hip", "libamdhip64.so.7"},    {"hipblas", "libhipblas.so.3"},
      {"hipfft", "libhipfft.so.0"},   {"rccl", "librccl.so.1"},
      {"amdsmi", "libamd_smi.so.27"}, {"level_zero", "libze_loader.so.1"}};
  const std::string object = scratch / "host_libraries.o";
  succeed({"gcc", "-c", "-fPIC", config::source / "tests/tool/host_libraries.c", "-o", object});
  Words settings;
  for (const std::string& api : apis) {
    const std::string& soname = sonames.at(api);
    succeed({"gcc", "-shared", object, "-lm", "-o", scratch / soname, "-Wl,-soname," + soname});
    settings.push_back(path_setting(api, scratch / soname));
  }
  return settings;
}

}  // namespace gpushim::test
