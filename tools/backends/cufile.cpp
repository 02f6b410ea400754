#ifdef _WIN32
#include "backend.hpp"

// cuFile exists only for Linux.
gpushim::tool::Operations gpushim::tool::GPUSHIM_TOOL_OPERATIONS() { return no_operations(); }
#else
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include GPUSHIM_TOOL_HEADER

#include "os/os.hpp"
#include "shared/gpu.hpp"
#include "shared/numbers.hpp"

namespace gpushim::tool {
namespace {

namespace cufile = gpushim::GPUSHIM_TOOL_BINDING;

// cuFile refuses a file that was opened with O_TMPFILE, as tmpfile's is.
class TemporaryFile {
 public:
  TemporaryFile() {
    if (descriptor_ == -1) throw std::system_error(errno, std::generic_category(), path_);
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    close(descriptor_);
    unlink(path_.c_str());
  }

  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "gpushim-XXXXXX";
  int descriptor_ = mkstemp(path_.data());
};

// A transfer gives its bytes, or -1 for the file system's error, or a negated status.
void check_transfer(ssize_t result) {
  if (result == -1) throw std::system_error(errno, std::generic_category(), "cuFile's transfer");
  if (result < 0) cufile::check(static_cast<CUfileOpError>(-result));
}

// Whether the status is one that a sound library gives on a machine or file system that it cannot
// use.
bool is_unsupported(CUfileOpError status) {
  return status == CU_FILE_DRIVER_NOT_INITIALIZED || status == CU_FILE_PLATFORM_NOT_SUPPORTED ||
         status == CU_FILE_DEVICE_NOT_SUPPORTED || status == CU_FILE_IO_NOT_SUPPORTED ||
         status == CU_FILE_HANDLE_NOT_REGISTERED;
}

// Without GPUDirect Storage, the library's compatibility mode copies through the host's memory.
Checked check() {
  // Otherwise the library leaves cufile.log in the current folder.
  if (!os::variable("CUFILE_LOGFILE_PATH")) os::set_variable("CUFILE_LOGFILE_PATH", "/dev/null");
  const Gpu gpu("cuda");
  if (!gpu.exists()) {
    if (gpushim_has(cufile::library(), "cuFileGetVersion") == 0)
      return no_device("nothing was called");
    int version = 0;
    cufile::check(cufile::cuFileGetVersion(&version));
    return only_version(version / 1000, version % 1000 / 10);
  }
  const Numbers numbers = some_numbers(4096, 1);
  const std::size_t bytes = numbers.size() * sizeof(float);
  const float* written = gpu.upload(numbers);
  auto* read = gpu.allocate<float>(numbers.size());

  const TemporaryFile file;
  CUfileDescr_t description{CU_FILE_HANDLE_TYPE_OPAQUE_FD, {file.descriptor()}, nullptr};
  CUfileHandle_t handle = nullptr;
  CUfileOpError status = cufile::cuFileDriverOpen().err;
  if (status == CU_FILE_SUCCESS) status = cufile::cuFileHandleRegister(&handle, &description).err;
  if (is_unsupported(status))
    return {{}, "", std::string("it cannot use a temporary file here: ") + cufile::name(status)};
  cufile::check(status);
  check_transfer(cufile::cuFileWrite(handle, written, bytes, 0, 0));
  check_transfer(cufile::cuFileRead(handle, read, bytes, 0, 0));
  expect("what was read back", gpu.download(read, numbers.size()), numbers);
  return gpu.passed();
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
#endif
