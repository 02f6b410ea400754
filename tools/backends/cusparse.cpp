#include GPUSHIM_TOOL_HEADER

#include "shared/gpu.hpp"
#include "shared/numbers.hpp"

namespace gpushim::tool {
namespace {

namespace cusparse = gpushim::GPUSHIM_TOOL_BINDING;

constexpr int size = LinearSystem::size;

int property(libraryPropertyType which) {
  int value = 0;
  cusparse::check(cusparse::cusparseGetProperty(which, &value));
  return value;
}

cusparseDnVecDescr_t vector_at(float* memory) {
  cusparseDnVecDescr_t vector = nullptr;
  cusparse::check(cusparse::cusparseCreateDnVec(&vector, size, memory, CUDA_R_32F));
  return vector;
}

Checked check() {
  const Gpu gpu("cuda");
  if (!gpu.exists()) return only_version(property(MAJOR_VERSION), property(MINOR_VERSION));
  const LinearSystem system;
  cusparseSpMatDescr_t a = nullptr;
  cusparse::check(cusparse::cusparseCreateCsr(
      &a, size, size, system.row_starts.back(), gpu.upload(system.row_starts),
      gpu.upload(system.columns), gpu.upload(system.values), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
      CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  auto* result = gpu.allocate<float>(size);
  cusparseDnVecDescr_t x = vector_at(gpu.upload(system.x));
  cusparseDnVecDescr_t b = vector_at(result);

  const float one = 1;
  const float zero = 0;
  std::size_t bytes = 0;
  cusparseHandle_t handle = nullptr;
  cusparse::check(cusparse::cusparseCreate(&handle));
  cusparse::check(cusparse::cusparseSpMV_bufferSize(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one,
                                                    a, x, &zero, b, CUDA_R_32F,
                                                    CUSPARSE_SPMV_ALG_DEFAULT, &bytes));
  cusparse::check(cusparse::cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x,
                                         &zero, b, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT,
                                         gpu.allocate<char>(bytes)));
  expect("the sparse product", gpu.download(result, size), system.b);
  return gpu.passed();
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
