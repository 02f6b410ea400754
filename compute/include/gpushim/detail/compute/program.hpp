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

#include "array.hpp"

namespace gpushim::compute {

namespace detail {

struct KernelState;
struct ProgramState;

// What a launch knows about an argument's type.
struct ArgumentInfo {
  std::size_t size = 0;  // For a buffer, the size of its native handle.
  bool is_buffer = false;
};

struct Argument {
  const void* address;  // Points to the value, or to the buffer's BufferState.
  ArgumentInfo info;
};

// A launch's arguments, as two arrays because CUDA and HIP take an array of addresses. Element 0 is
// reserved for the sizes that a portable kernel gets, so the user's arguments start at 1.
struct Arguments {
  const void** addresses;
  ArgumentInfo* infos;
  std::size_t count;  // Includes element 0.
};

inline Argument argument(const Buffer& buffer) {
  return {gpushim_detail_state(buffer).get(), {sizeof(void*), true}};
}

template <typename T>
Argument argument(const Array<T>& array) {
  return argument(array.buffer());
}

template <typename T, typename = std::enable_if_t<!std::is_convertible_v<const T*, const Buffer*>>>
Argument argument(const T& value) {
  static_assert(!std::is_pointer_v<std::decay_t<T>> && std::is_trivially_copyable_v<T>,
                "a kernel takes a Buffer, an Array or a plain value; Buffer::wrap takes a pointer");
  return {std::addressof(value), {sizeof value, false}};
}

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
    launch(queue, global, local, {addresses.data(), infos.data(), infos.size()});
  }

  // The most items that a group of this kernel can have. It may be below the device's limit.
  [[nodiscard]] std::size_t max_group_size(const Device& device) const;

  // A CUfunction, hipFunction_t or cl_kernel.
  [[nodiscard]] Handle native(const Device& device) const;

 private:
  void launch(const Queue& queue, const Shape& global, const Shape& local,
              const detail::Arguments& arguments) const;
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
  };

  Program(const Context& context, std::string_view source);
  Program(const Context& context, std::string_view source, const Options& options);

  [[nodiscard]] Kernel kernel(std::string_view name) const;

  // Returns the buffer of that constant array on the queue's device.
  [[nodiscard]] Buffer constant(const Queue& queue, const std::string& name) const;

  // The compiler's warnings.
  [[nodiscard]] const std::string& log() const;

  // A CUmodule, hipModule_t or cl_program.
  [[nodiscard]] Handle native(const Device& device) const;
};

}  // namespace gpushim::compute

#endif
