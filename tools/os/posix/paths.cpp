#ifndef _WIN32
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "../os.hpp"

namespace gpushim::tool::os {

namespace fs = std::filesystem;

fs::path to_path(const std::string& text) { return text; }
std::string to_text(const fs::path& path) { return path.string(); }

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return error ? path : real.string();
}

fs::path program_path() {
#ifdef __APPLE__
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::vector<char> path(size);
  _NSGetExecutablePath(path.data(), &size);
  return fs::canonical(path.data());
#else
  return fs::canonical("/proc/self/exe");
#endif
}

}  // namespace gpushim::tool::os
#endif
