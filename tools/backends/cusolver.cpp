#include GPUSHIM_TOOL_HEADER
#include <gpushim/cusolver_sparse.hpp>
#include <gpushim/cusparse.hpp>

#include "shared/gpu.hpp"
#include "shared/numbers.hpp"

namespace gpushim::tool {
namespace {

namespace cusolver = gpushim::GPUSHIM_TOOL_BINDING;

constexpr int size = LinearSystem::size;
constexpr float tolerance = 1e-4F;

int property(libraryPropertyType which) {
  int value = 0;
  cusolver::check(cusolver::cusolverGetProperty(which, &value));
  return value;
}

Numbers solve_dense(const Gpu& gpu, const LinearSystem& system) {
  float* a = gpu.upload(system.a);
  float* b_then_x = gpu.upload(system.b);
  int* pivots = gpu.allocate<int>(size);
  int* info = gpu.allocate<int>(1);
  int work = 0;
  cusolverDnHandle_t handle = nullptr;
  cusolver::check(cusolver::cusolverDnCreate(&handle));
  cusolver::check(cusolver::cusolverDnSgetrf_bufferSize(handle, size, size, a, size, &work));
  cusolver::check(cusolver::cusolverDnSgetrf(handle, size, size, a, size, gpu.allocate<float>(work),
                                             pivots, info));
  cusolver::check(cusolver::cusolverDnSgetrs(handle, CUBLAS_OP_N, size, 1, a, size, pivots,
                                             b_then_x, size, info));
  return gpu.download(b_then_x, size);
}

// cuSOLVER needs cuSPARSE, which describes the matrix.
Numbers solve_sparse(const Gpu& gpu, const LinearSystem& system) {
  cusparseMatDescr_t general = nullptr;
  cusparse::check(cusparse::cusparseCreateMatDescr(&general));
  auto* x = gpu.allocate<float>(size);
  int singular_row = 0;
  cusolverSpHandle_t handle = nullptr;
  cusolver::check(cusolver::cusolverSpCreate(&handle));
  cusolver::check(cusolver::cusolverSpScsrlsvqr(
      handle, size, system.row_starts.back(), general, gpu.upload(system.values),
      gpu.upload(system.row_starts), gpu.upload(system.columns), gpu.upload(system.b), tolerance, 0,
      x, &singular_row));
  return gpu.download(x, size);
}

Checked check() {
  const Gpu gpu("cuda");
  if (!gpu.exists()) return only_version(property(MAJOR_VERSION), property(MINOR_VERSION));
  const LinearSystem system;
  expect("the dense solution", solve_dense(gpu, system), system.x, tolerance);
  expect("the sparse solution", solve_sparse(gpu, system), system.x, tolerance);
  return gpu.passed();
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
