#include "support/fake.hpp"

#include "support/config.hpp"

namespace gpushim::test {

std::string fake_library(const fs::path& file, const Words& options) {
  fs::create_directories(file.parent_path());
  succeed(Words{"gcc", "-shared", "-fPIC", "-Wl,-soname," + file.filename().string(), "-o", file,
                config::source / "tests/support/fake_library.c"} +
          options);
  return file;
}

Words no_libraries() {
  Words settings;
  for (const char* api : {"CUDA", "NVRTC", "NVJITLINK", "OPENCL", "HIP", "HIPRTC", "COMGR"}) {
    settings.push_back(std::string("GPUSHIM_") + api + "_PATH=/nowhere");
  }
  return settings;
}

}  // namespace gpushim::test
