// The script nvcc.in as a program, because on Windows build systems look only for nvcc.exe.
#ifdef _WIN32
#include <algorithm>
#include <fstream>
#include <sstream>

#include "os/windows/win32.hpp"

namespace {

namespace fs = std::filesystem;
namespace os = gpushim::tool::os;

constexpr const char* title = "gpushim's stand-in for nvcc";

int answer(const std::string& text) { return os::write(stdout, text) ? 0 : 1; }

int fail(const std::string& text, int status) {
  os::write(stderr, "gpushim: " + text + "\n");
  return status;
}

std::string folders_for_cmake() {
  std::string top = os::to_text(os::program_path().parent_path().parent_path());
  std::replace(top.begin(), top.end(), '\\', '/');
  return "#$ TOP=" + top + "\n#$ INCLUDES=\"-I" + top +
         "/include\"\n#$ LIBRARIES=\"/LIBPATH:" + top + "/lib/x64\"\n";
}

bool is_real_nvcc(const fs::path& file) {
  std::ostringstream bytes;
  return (bytes << std::ifstream(file, std::ios::binary).rdbuf()) &&
         bytes.str().find(title) == std::string::npos;
}

int run(os::Words words) {
  if (words == os::Words{"--version"} || words == os::Words{"-V"}) {
    return answer(std::string(title) + "\nCuda compilation tools, release " GPUSHIM_CUDA_VERSION
                                       ", V" GPUSHIM_CUDA_VERSION ".0\n");
  }
  if (!words.empty() && words.back() == "__cmake_determine_cuda")
    return answer(folders_for_cmake());
  for (const std::string& folder : os::path_folders()) {
    const fs::path file = os::to_path(folder) / "nvcc.exe";
    if (!is_real_nvcc(file)) continue;
    words.insert(words.begin(), os::to_text(file));
    const auto [status, error] = os::hand_over_to(words);
    return error.empty() ? status : fail("cannot run " + words.front() + ": " + error, status);
  }
  return fail("the drop-in SDK cannot compile device code. Put a CUDA toolkit's nvcc on the PATH.",
              1);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(os::arguments(argc, argv));
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
#endif
