// Compiling source, and launching its kernels.
#ifndef GPUSHIM_DETAIL_COMPUTE_PROGRAM_HPP
#define GPUSHIM_DETAIL_COMPUTE_PROGRAM_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "argument.hpp"

namespace gpushim::compute {

namespace detail {

struct KernelState;
struct ProgramState;

// The values of a constant array, from any contiguous container of numbers.
struct Constant {
  Constant() = default;

  template <typename Host, typename Element = ElementOf<Host>>
  Constant(const Host& host)
      : bytes(reinterpret_cast<const char*>(std::data(host)), std::size(host) * sizeof(Element)),
        element_size(sizeof(Element)),
        is_floating(std::is_floating_point_v<Element>),
        is_signed(std::is_signed_v<Element>) {
    static_assert(std::is_arithmetic_v<Element> && !std::is_same_v<Element, long double> &&
                      sizeof(Element) <= 8,
                  "a constant array holds integers, floats or doubles");
  }

  std::string bytes;
  std::size_t element_size = 1;
  bool is_floating = false;
  bool is_signed = false;
};

}  // namespace detail

class CompileError : public std::runtime_error {
 public:
  CompileError(const std::string& summary, const std::string& log)
      : std::runtime_error(summary + '\n' + log), log_start_(summary.size() + 1) {}

  // The compiler's output. what() ends with the same text.
  [[nodiscard]] const char* log() const noexcept { return what() + log_start_; }

 private:
  std::size_t log_start_;
};

class Kernel : public detail::Shared<detail::KernelState> {
 public:
  using Shared::Shared;

  // Queues `global` items in groups of `local`. If `local` is {}, the launch chooses the groups.
  template <typename... Arguments>
  void operator()(const Queue& queue, const Shape& global, const Shape& local,
                  const Arguments&... arguments) const {
    std::array<const void*, sizeof...(Arguments) + 1> addresses{
        nullptr, detail::argument(arguments).address...};
    std::array<detail::ArgumentInfo, sizeof...(Arguments) + 1> infos{
        detail::ArgumentInfo{}, detail::argument(arguments).info...};
    launch(queue, global, local, {addresses.data(), infos.data(), infos.size(), 0});
  }

  // The most items that a group of this kernel can have. It may be below the device's limit.
  [[nodiscard]] std::size_t max_group_size(const Device& device) const;

  // A CUfunction, hipFunction_t or cl_kernel.
  [[nodiscard]] Handle native(const Device& device) const;

 private:
  void launch(const Queue& queue, const Shape& global, const Shape& local,
              detail::Arguments arguments) const;
};

class Program : public detail::Shared<detail::ProgramState> {
 public:
  struct Options {
    std::string name = "source";                        // The file name in the compiler's log.
    std::vector<std::string> flags;                     // Such as "-DTILE=16".
    std::map<std::string, std::string> headers;         // Names and texts, for #include.
    std::map<std::string, detail::Constant> constants;  // Names and initial values.
    std::vector<Device> devices;                        // Empty means every device.
    bool cache = true;
    std::vector<std::string> name_expressions{};  // C++ kernels to look up, such as "scale<float>".
  };

  Program(const Context& context, std::string_view source);
  Program(const Context& context, std::string_view source, const Options& options);

  // Loads compiled code: PTX, a CUBIN or a fatbin on CUDA, a code object on HIP, and SPIR-V or the
  // device's own binary on OpenCL. Its kernels are native ones.
  static Program load(const Context& context, std::string_view code);
  static Program load(const Context& context, std::string_view code, const Options& options);

  [[nodiscard]] Kernel kernel(std::string_view name) const;

  // Returns the buffer of that constant array on the queue's device.
  [[nodiscard]] Buffer constant(const Queue& queue, const std::string& name) const;

  // The compiler's warnings.
  [[nodiscard]] const std::string& log() const;

  // A CUmodule, hipModule_t or cl_program.
  [[nodiscard]] Handle native(const Device& device) const;

 private:
  explicit Program(std::shared_ptr<detail::ProgramState> state) : Shared(std::move(state)) {}
};

}  // namespace gpushim::compute

#endif
