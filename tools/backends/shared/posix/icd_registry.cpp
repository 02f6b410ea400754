// On POSIX systems, an ICD loader finds its drivers through a folder of .icd files.
#ifndef _WIN32
#include "../icd_registry.hpp"

#include <dlfcn.h>
#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "os/os.hpp"
#include "probe.hpp"

namespace gpushim::tool {
namespace {

namespace fs = std::filesystem;

// There are two loaders, ocl-icd and Khronos's, and they read different variables. Packagers also
// change the folder. Asking a loader would start its drivers, but its file's strings tell as much.
struct Loader {
  std::string folder;
  bool is_ocl_icd = false;
  bool reads_filenames = false;
};

// The first string in a file may follow machine code, with no NUL between them.
std::string path_at_end(const std::string& bytes) {
  if (bytes.front() == '/') return bytes;
  const auto is_code = [](unsigned char byte) { return std::isprint(byte) == 0; };
  const auto text = std::find_if(bytes.rbegin(), bytes.rend(), is_code).base();
  return {std::find(text, bytes.end(), '/'), bytes.end()};
}

Loader inspect_loader(const std::string& file) {
  Loader loader;
  std::ifstream bytes(file, std::ios::binary);
  for (std::string text; std::getline(bytes, text, '\0');) {
    if (text == "OPENCL_VENDOR_PATH") loader.is_ocl_icd = true;
    if (text == "OCL_ICD_FILENAMES") loader.reads_filenames = true;
    if (loader.folder.empty() && text.find("/OpenCL/vendors") != std::string::npos)
      loader.folder = path_at_end(text);
  }
  return loader;
}

std::string variable(const char* name) { return os::variable(name).value_or(""); }

void add_icd_file(const fs::path& file, IcdRegistry& registry) {
  std::error_code ignored;
  std::string library;
  if (fs::is_regular_file(file, ignored)) std::getline(std::ifstream(file), library);
  if (!library.empty()) {
    registry.drivers.push_back({library, file});
    return;
  }
  registry.problems.push_back({file.string() + " is empty or cannot be read.",
                               "Make it a readable file that names the driver's library."});
}

// `chosen_by` is the variable that names the folder, if one does.
void add_folder(const std::string& folder, const std::string& chosen_by, IcdRegistry& registry) {
  std::error_code error;
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  for (const fs::path& file : files) add_icd_file(file, registry);
  if (!files.empty() || !registry.drivers.empty()) return;
  registry.problems.push_back(
      {"No driver is registered: " + folder +
           (chosen_by.empty() ? "" : ", which " + chosen_by + " names,") +
           (error ? " cannot be read (" + error.message() + ")." : " has no .icd file."),
       "Install the GPU's OpenCL driver, or PoCL for the CPU, and put its .icd file there."});
}

void add_filenames(const Loader& loader, IcdRegistry& registry) {
  const std::string list = variable("OCL_ICD_FILENAMES");
  if (!list.empty() && !loader.reads_filenames) {
    registry.problems.push_back({"OCL_ICD_FILENAMES is set, but this ICD loader does not read it.",
                                 "Name each driver in an .icd file, or one in OCL_ICD_VENDORS."});
    return;
  }
  std::istringstream names(list);
  for (std::string library; std::getline(names, library, ':');) {
    if (!library.empty()) registry.drivers.push_back({library, "OCL_ICD_FILENAMES"});
  }
}

void add_vendors(const Loader& loader, IcdRegistry& registry) {
  const std::string moved = loader.is_ocl_icd ? variable("OPENCL_VENDOR_PATH") : "";
  const std::string folder = moved.empty() ? loader.folder : moved;
  const std::string vendors = variable("OCL_ICD_VENDORS");
  std::error_code ignored;
  if (vendors.empty()) {
    add_folder(folder, moved.empty() ? "" : "OPENCL_VENDOR_PATH", registry);
  } else if (!loader.is_ocl_icd || fs::is_directory(vendors, ignored)) {
    add_folder(vendors, "OCL_ICD_VENDORS", registry);
  } else if (fs::path(vendors).extension() == ".icd") {
    // ocl-icd also takes one .icd file, which it looks for in its folder first, or one library.
    const fs::path in_folder = fs::path(folder) / vendors;
    add_icd_file(fs::exists(in_folder, ignored) ? in_folder : fs::path(vendors), registry);
  } else {
    registry.drivers.push_back({vendors, "OCL_ICD_VENDORS"});
  }
}

}  // namespace

IcdRegistry read_icd_registry(const Examination& loader) {
  const Loader kind = inspect_loader(loader.library.file);
  IcdRegistry registry;
  if (kind.folder.empty()) return registry;
  registry.binds_lazily = kind.is_ocl_icd;
  add_filenames(kind, registry);
  add_vendors(kind, registry);
  return registry;
}

OpenDriver open_icd_driver(const std::string& library, bool binds_lazily) {
  // Each loader takes one of these as its only driver, and finds nothing through the other.
  os::set_variable("OCL_ICD_VENDORS", library);
  os::set_variable("OCL_ICD_FILENAMES", library);
  void* handle = dlopen(library.c_str(), (binds_lazily ? RTLD_LAZY : RTLD_NOW) | RTLD_LOCAL);
  if (handle == nullptr) return {dlerror()};
  return {"", dlsym(handle, "clGetExtensionFunctionAddress")};
}

bool has_icd_device(const OpenDriver& /*driver*/, const Backend& loader) {
  return !loader.operations().devices().empty();
}

}  // namespace gpushim::tool
#endif
