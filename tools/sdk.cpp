// gpushim sdk.
#include <algorithm>

#include "commands.hpp"
#include "os/os.hpp"
#include "output.hpp"

namespace gpushim::tool {
namespace {

namespace fs = std::filesystem;

fs::path sdk_folder() {
  const fs::path programs = os::program_path().parent_path();
  const fs::path installed = (programs / GPUSHIM_SDK_FROM_PROGRAM).lexically_normal();
  const fs::path in_build_tree = (programs / GPUSHIM_SDK_IN_BUILD_TREE).lexically_normal();
  for (const fs::path& folder : {installed, in_build_tree}) {
    if (fs::is_directory(folder / "include")) return folder;
  }
  throw std::runtime_error("there is no drop-in SDK in " + os::to_text(installed) +
                           ". Build gpushim with -DGPUSHIM_BUILD_SDK=ON.");
}

std::string path_in(const fs::path& folder, const char* name) {
  return os::to_text((folder / name).make_preferred());
}

std::string value_of(const char* variable) { return os::variable(variable).value_or(""); }

// An empty entry in a search path would mean the working directory.
void set_joined(const char* variable, const std::string& first, char separator,
                const std::string& second) {
  const std::string value =
      first.empty() || second.empty() ? first + second : first + separator + second;
  os::set_variable(variable, value);
}

void put_first(const char* variable, const std::string& value,
               char separator = os::list_separator) {
  set_joined(variable, value, separator, value_of(variable));
}

// These win over a project's own -L.
void add_linker_flags(const fs::path& sdk) {
  // Each tool unquotes them in its own way, and many take a backslash for an escape.
  std::string folder = path_in(sdk, "lib");
  std::replace(folder.begin(), folder.end(), *os::separators, '/');
  if (folder.find_first_of(" \t\n\"'\\$`#&|<>()*?[]") != std::string::npos) return;
  put_first("NVCC_PREPEND_FLAGS", "-L" + folder, ' ');
#ifndef _MSC_VER  // The SDK is for the compiler that built this program, and link.exe has no -L.
  put_first("LDFLAGS", "-L" + folder, ' ');
#endif
}

// MSVC needs both to be set already. If they are not, clang finds Visual Studio by itself, and
// setting them would stop that.
void add_msvc_folders([[maybe_unused]] const fs::path& sdk) {
#ifdef _WIN32
  if (os::variable("INCLUDE")) put_first("INCLUDE", path_in(sdk, "include"));
  if (os::variable("LIB"))
    put_first("LIB", path_in(sdk, "lib") + os::list_separator + path_in(sdk, "cuda/lib/x64"));
#endif
}

void replace_toolkit(const fs::path& sdk) {
  const std::string ours = path_in(sdk, "cuda");
  for (const char* root : {"CUDAToolkit_ROOT", "CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDA_DIR"}) {
    // The toolkit that the variable named stays in reach, for device code.
    if (const std::string toolkit = value_of(root); !toolkit.empty() && toolkit != ours)
      set_joined("PATH", value_of("PATH"), os::list_separator, toolkit + *os::separators + "bin");
    os::set_variable(root, ours);
  }
  os::unset_variable("CUDA_ROOT");  // CMake's FindCUDA warns about it.
}

void point_tools_at(const fs::path& sdk) {
  const std::string folder = os::to_text(sdk);
  if (folder.find_first_of(std::string{os::list_separator, ';'}) != std::string::npos) {
    throw std::runtime_error("a search path cannot hold " + folder + ", which has " +
                             (os::is_windows ? "a ;" : "a : or a ;") + " in it");
  }
  put_first("CPATH", path_in(sdk, "cpath"));
  put_first("LIBRARY_PATH", path_in(sdk, "lib"));
  put_first("CMAKE_PREFIX_PATH", folder);
  put_first("PKG_CONFIG_PATH", path_in(sdk, "lib/pkgconfig"));
  add_msvc_folders(sdk);
  add_linker_flags(sdk);
  replace_toolkit(sdk);
}

}  // namespace

int sdk(const std::vector<std::string>& words) {
  if (words.empty()) {
    print(os::to_text(sdk_folder()) + "\n");
    return 0;
  }
  if (words.front() != "--" || words.size() == 1)
    throw UsageError("sdk takes nothing, or -- and then a command");
  point_tools_at(sdk_folder());
  const auto [status, error] = os::hand_over_to({words.begin() + 1, words.end()});
  if (!error.empty()) complain("cannot run " + words[1] + ": " + error + "\n");
  return status;
}

}  // namespace gpushim::tool
