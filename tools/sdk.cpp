// gpushim sdk.
#include <unistd.h>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>

#include "commands.hpp"
#include "output.hpp"

namespace gpushim::tool {
namespace {

namespace fs = std::filesystem;

std::string sdk_folder() {
  const fs::path programs = fs::canonical("/proc/self/exe").parent_path();
  const fs::path installed = (programs / GPUSHIM_SDK_FROM_PROGRAM).lexically_normal();
  const fs::path in_build_tree = programs.parent_path() / "lib/gpushim/sdk";
  for (const fs::path& folder : {installed, in_build_tree}) {
    if (fs::is_directory(folder / "include")) return folder;
  }
  throw std::runtime_error("there is no drop-in SDK in " + installed.string() +
                           ". Build gpushim with -DGPUSHIM_BUILD_SDK=ON.");
}

std::string value_of(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

// An empty entry in a search path would mean the working directory.
void set_joined(const char* variable, const std::string& first, char separator,
                const std::string& second) {
  const std::string value =
      first.empty() || second.empty() ? first + second : first + separator + second;
  setenv(variable, value.c_str(), 1);
}

void put_first(const char* variable, const std::string& value, char separator = ':') {
  set_joined(variable, value, separator, value_of(variable));
}

void point_tools_at(const std::string& sdk) {
  if (sdk.find_first_of(":;") != std::string::npos)
    throw std::runtime_error("a search path cannot hold " + sdk + ", which has a : or a ; in it");
  put_first("CPATH", sdk + "/cpath");
  put_first("LIBRARY_PATH", sdk + "/lib");
  put_first("CMAKE_PREFIX_PATH", sdk);
  put_first("PKG_CONFIG_PATH", sdk + "/lib/pkgconfig");
  // These win over a project's own -L. Each tool unquotes them in its own way.
  if (sdk.find_first_of(" \t\n\"'\\$`#&|<>()*?[]") == std::string::npos) {
    put_first("LDFLAGS", "-L" + sdk + "/lib", ' ');
    put_first("NVCC_PREPEND_FLAGS", "-L" + sdk + "/lib", ' ');
  }
  for (const char* root : {"CUDAToolkit_ROOT", "CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDA_DIR"}) {
    // The toolkit that the variable named stays in reach, for device code.
    if (const std::string toolkit = value_of(root); !toolkit.empty() && toolkit != sdk + "/cuda")
      set_joined("PATH", value_of("PATH"), ':', toolkit + "/bin");
    setenv(root, (sdk + "/cuda").c_str(), 1);
  }
  unsetenv("CUDA_ROOT");  // CMake's FindCUDA warns about it.
}

}  // namespace

int sdk(std::vector<std::string> words) {
  if (words.empty()) {
    print(sdk_folder() + "\n");
    return 0;
  }
  if (words.front() != "--" || words.size() == 1)
    throw UsageError("sdk takes nothing, or -- and then a command");
  point_tools_at(sdk_folder());
  std::vector<char*> command;
  for (auto word = words.begin() + 1; word != words.end(); ++word) command.push_back(word->data());
  command.push_back(nullptr);
  execvp(command.front(), command.data());
  const int error = errno;
  std::cerr << "gpushim: cannot run " << words[1] << ": " << std::strerror(error) << '\n';
  return error == ENOENT ? 127 : 126;  // As a shell does.
}

}  // namespace gpushim::tool
