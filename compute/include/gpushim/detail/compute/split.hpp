// An array and a launch that are split over several queues, usually one for each device.
#ifndef GPUSHIM_DETAIL_COMPUTE_SPLIT_HPP
#define GPUSHIM_DETAIL_COMPUTE_SPLIT_HPP

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <vector>

#include "program.hpp"

namespace gpushim::compute {

namespace detail {

// Divides the last dimension as evenly as it can. The earlier parts are the larger.
std::vector<Shape> split_shape(const Shape& shape, std::size_t parts);
// Waits for every queue, even if one of them throws.
void finish_all(const std::vector<Queue>& queues);
void expect_parts(std::size_t parts, std::size_t queues);
void expect_same_split(const Shape& array, const Shape& global);

}  // namespace detail

// Each queue's device holds one part: a run of the last dimension.
template <typename T>
class SplitArray {
  template <typename Host>
  using IfHost = std::enable_if_t<std::is_same_v<detail::ElementOf<Host>, T>>;

 public:
  SplitArray(const std::vector<Queue>& queues, const Shape& shape)
      : queues_(queues), shape_(shape) {
    std::uint64_t start = 0;
    for (const Shape& part : detail::split_shape(shape, queues.size())) {
      parts_.emplace_back(queues[parts_.size()], part);
      starts_.push_back(start);
      start += part[part.rank() - 1];
    }
  }

  template <typename Host, typename = IfHost<Host>>
  SplitArray(const std::vector<Queue>& queues, const Shape& shape, const Host& host)
      : SplitArray(queues, detail::expect_count(shape, std::size(host))) {
    write(host);
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::size_t size() const { return shape_.count(); }
  [[nodiscard]] const std::vector<Array<T>>& parts() const { return parts_; }

  // Where each part starts in the last dimension.
  [[nodiscard]] const std::vector<std::uint64_t>& starts() const { return starts_; }

  template <typename Host, typename = IfHost<Host>>
  void write(Host&& host, Blocking blocking = Blocking::yes) const {
    copy(&Buffer::write, host, detail::blocking_for<Host>(host, blocking));
  }

  template <typename Host, typename = IfHost<Host>>
  void read(Host&& host, Blocking blocking = Blocking::yes) const {
    copy(&Buffer::read, host, detail::blocking_for<Host>(host, blocking));
  }

  [[nodiscard]] std::vector<T> to_vector() const {
    std::vector<T> host(size());
    read(host);
    return host;
  }

 private:
  // Starts every part's copy before it waits for any.
  template <typename Transfer, typename Host>
  void copy(Transfer transfer, Host& host, Blocking blocking) const {
    detail::expect_count(shape_, std::size(host));
    auto* next = std::data(host);
    try {
      for (std::size_t index = 0; index < parts_.size(); ++index) {
        const Buffer& buffer = parts_[index].buffer();
        (buffer.*transfer)(queues_[index], next, buffer.size(), 0, Blocking::no);
        next += parts_[index].size();
      }
    } catch (...) {
      detail::finish_all(queues_);  // The caller will take the host's memory to be free.
      throw;
    }
    if (blocking == Blocking::yes) detail::finish_all(queues_);
  }

  std::vector<Queue> queues_;
  Shape shape_;
  std::vector<Array<T>> parts_;
  std::vector<std::uint64_t> starts_;
};

namespace detail {

// What one queue's launch gets of an argument.
struct Part {
  template <typename T>
  [[nodiscard]] T of(const T& shared) const {
    return shared;
  }

  template <typename T>
  [[nodiscard]] T of(const std::vector<T>& for_each_queue) const {
    expect_parts(for_each_queue.size(), count);
    return for_each_queue[index];
  }

  template <typename T>
  [[nodiscard]] Array<T> of(const SplitArray<T>& array) const {
    expect_same_split(array.shape(), global);
    return of(array.parts());
  }

  std::size_t index;
  std::size_t count;
  const Shape& global;
};

}  // namespace detail

// Splits `global` as a SplitArray of that shape is split, and launches each part on its queue, with
// ids that start at 0. A SplitArray passes its part, and a std::vector its element for that queue.
template <typename... Arguments>
void launch_split(const Kernel& kernel, const std::vector<Queue>& queues, const Shape& global,
                  const Shape& local, const Arguments&... arguments) {
  const std::vector<Shape> shapes = detail::split_shape(global, queues.size());
  for (std::size_t index = 0; index < queues.size(); ++index) {
    [[maybe_unused]] const detail::Part part{index, queues.size(), global};
    kernel(queues[index], shapes[index], local, part.of(arguments)...);
  }
}

}  // namespace gpushim::compute

#endif
