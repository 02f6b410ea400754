#include GPUSHIM_TOOL_HEADER

#include "shared/gpu.hpp"
#include "shared/numbers.hpp"

namespace gpushim::tool {
namespace {

namespace cudnn = gpushim::GPUSHIM_TOOL_BINDING;

// One square image of one channel, and one square filter.
constexpr int image_side = 10;
constexpr int filter_side = 3;
constexpr int result_side = image_side - filter_side + 1;

cudnnTensorDescriptor_t square(int side) {
  cudnnTensorDescriptor_t tensor = nullptr;
  cudnn::check(cudnn::cudnnCreateTensorDescriptor(&tensor));
  cudnn::check(cudnn::cudnnSetTensor4dDescriptor(tensor, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 1,
                                                 side, side));
  return tensor;
}

Numbers convolve_on_cpu(const Numbers& image, const Numbers& weights) {
  Numbers result;
  for (int pixel = 0; pixel < result_side * result_side; ++pixel) {
    float& sum = result.emplace_back();
    for (int tap = 0; tap < filter_side * filter_side; ++tap) {
      const int row = (pixel / result_side) + (tap / filter_side);
      const int column = (pixel % result_side) + (tap % filter_side);
      sum += image[(row * image_side) + column] * weights[tap];
    }
  }
  return result;
}

// The descriptors need no device, but they make cuDNN open the libraries that it is split into.
Checked check() {
  cudnnTensorDescriptor_t input = square(image_side);
  cudnnTensorDescriptor_t output = square(result_side);
  cudnnFilterDescriptor_t filter = nullptr;
  cudnn::check(cudnn::cudnnCreateFilterDescriptor(&filter));
  cudnn::check(cudnn::cudnnSetFilter4dDescriptor(filter, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, 1, 1,
                                                 filter_side, filter_side));
  cudnnConvolutionDescriptor_t convolution = nullptr;
  cudnn::check(cudnn::cudnnCreateConvolutionDescriptor(&convolution));
  cudnn::check(cudnn::cudnnSetConvolution2dDescriptor(convolution, 0, 0, 1, 1, 1, 1,
                                                      CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT));
  const Gpu gpu("cuda");
  if (!gpu.exists()) return no_device("it made the descriptors of a convolution");

  const Numbers image = some_numbers(image_side * image_side, 1);
  const Numbers weights = some_numbers(filter_side * filter_side, 2);
  const Numbers expected = convolve_on_cpu(image, weights);
  auto* result = gpu.allocate<float>(expected.size());
  constexpr auto algorithm = CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM;
  const float one = 1;
  const float zero = 0;
  std::size_t bytes = 0;
  cudnnHandle_t handle = nullptr;
  cudnn::check(cudnn::cudnnCreate(&handle));
  cudnn::check(cudnn::cudnnGetConvolutionForwardWorkspaceSize(handle, input, filter, convolution,
                                                              output, algorithm, &bytes));
  cudnn::check(cudnn::cudnnConvolutionForward(
      handle, &one, input, gpu.upload(image), filter, gpu.upload(weights), convolution, algorithm,
      gpu.allocate<char>(bytes), bytes, &zero, output, result));
  expect("the convolution", gpu.download(result, expected.size()), expected);
  return gpu.passed();
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
