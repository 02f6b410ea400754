#include "toolkit_headers.hpp"

namespace gpushim::compute::detail {

std::vector<fs::path> folders_beside(gpushim_library* compiler, const char* known_header) {
  if (gpushim_load(compiler) == 0 || gpushim_path(compiler) == nullptr) return {};
  std::error_code error;
  // Conda links a library into lib/ from the folder that has its headers.
  const fs::path library = fs::canonical(path_from_utf8(gpushim_path(compiler)), error);
  const fs::path above = library.parent_path().parent_path();
  // These are a toolkit's lib/, Debian's lib/<triplet> or Windows's bin/x64, and CUDA 12's wheels.
  for (const char* way : {"include", "../include", "../cuda_runtime/include"}) {
    if (!fs::exists(above / way / known_header, error)) continue;
    std::vector folders{fs::canonical(above / way, error)};
    // NVIDIA's headers include others from CCCL and the compiler, which may have their own folders.
    for (const char* more : {"cccl", "../../cuda_cccl/include", "../../cuda_nvcc/include"}) {
      const fs::path folder = fs::canonical(folders.front() / more, error);
      if (!error) folders.push_back(folder);
    }
    return folders;
  }
  return {};
}

}  // namespace gpushim::compute::detail
