// The matrix product of cuBLAS, cuBLASLt and hipBLAS.
#pragma once

#include "gpu.hpp"
#include "numbers.hpp"

namespace gpushim::tool {

// multiply(a, b, c) gets the matrices of MatrixProduct in the device's memory.
template <typename Number, typename Multiply>
void check_product(const Gpu& gpu, const std::string& what, Multiply multiply) {
  const MatrixProduct product;
  const Number* a = gpu.upload(std::vector<Number>(product.a.begin(), product.a.end()));
  const Number* b = gpu.upload(std::vector<Number>(product.b.begin(), product.b.end()));
  auto* c = gpu.allocate<Number>(product.c.size());
  multiply(a, b, c);
  const std::vector<Number> found = gpu.download(c, product.c.size());
  expect(what, {found.begin(), found.end()}, product.c);
}

// The same for a function with the parameters of BLAS's gemm, after its handle and transpositions.
template <typename Number, typename Gemm>
void check_gemm(const Gpu& gpu, const std::string& what, Gemm gemm) {
  check_product<Number>(gpu, what, [&](const Number* a, const Number* b, Number* c) {
    using Sizes = MatrixProduct;
    const Number one(1.0F);
    const Number zero(0.0F);
    gemm(Sizes::m, Sizes::n, Sizes::k, &one, a, Sizes::m, b, Sizes::k, &zero, c, Sizes::m);
  });
}

}  // namespace gpushim::tool
