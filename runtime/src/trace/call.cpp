// One traced call, from its arguments to its line.
#if defined(GPUSHIM_TRACING)
#include <array>

#include "../os/os.hpp"
#include "../os/tracing.hpp"
#include "log.hpp"

namespace gpushim::detail::trace {
namespace {

constexpr Value any_address{Value::address, false, sizeof(void*), 0};
constexpr std::size_t longest_value = 400;  // A string of which every byte is escaped.

thread_local const Call* running = nullptr;

// What the function wrote through the pointer at `argument`. False if that cannot be read.
bool read_out(const void* argument, Value value, std::uint64_t& bytes) {
  const void* target = nullptr;
  std::memcpy(static_cast<void*>(&target), argument, sizeof target);
  return target != nullptr && read_variable(&bytes, target, value.size);
}

}  // namespace

// The text is made now, since the call may free a string, or crash.
Call::Call(const Binding& binding, const Function& function, const void* const* arguments) noexcept
    : self_(this),
      outer_(running),
      binding_(&binding),
      function_(&function),
      arguments_(arguments) {
  const os::SavedErrno saved;
  Line line(text_, sizeof text_);
  const char* name = function.names;
  std::size_t length = std::strlen(name);
  line.add(name, length);
  line.add("(");
  for (std::uint8_t index = 0; index < function.count; ++index) {
    if (index != 0) line.add(", ");
    name += length + 1;
    length = std::strlen(name);
    if (line.size() + length + longest_value > sizeof text_) {
      line.add("...");
      break;
    }
    line.add(name, length);
    line.add("=");
    const Value& value = function.values[index + 1];
    const auto start = static_cast<std::uint16_t>(line.size());
    line.add_value(binding, value.is_out ? any_address : value, arguments[index]);
    if (value.is_out && out_count_ < most_outs)
      outs_[out_count_++] = {start, static_cast<std::uint16_t>(line.size()), index};
  }
  line.add(")");
  size_ = line.size();
  running = this;
  start_ = nanoseconds();
}

bool Call::has_failed(const void* result) const {
  const std::int64_t number = number_in(function_->values[0], result);
  switch (function_->verdict) {
    case Verdict::unless_success:
      return number != binding_->success;
    case Verdict::if_null:
      return number == 0;
    case Verdict::if_negative:
      return number < 0;
    case Verdict::if_not_zero:
      return number != 0;
    default:
      return false;
  }
}

void Call::finish(const void* result) noexcept {
  const std::uint64_t duration = nanoseconds() - start_;
  const os::SavedErrno saved;
  running = outer_;
  *const_cast<const Call* volatile*>(&self_) = nullptr;
  const bool failed = has_failed(result);
  if (!failed && logs_only_failures()) return;

  std::array<char, longest_line + 512> buffer;
  Line call(buffer.data(), buffer.size());
  std::size_t done = 0;
  for (std::size_t index = 0; index < out_count_; ++index) {
    const Out& out = outs_[index];
    const Value value = function_->values[out.parameter + 1];
    std::uint64_t bytes = 0;
    // The status is the one thing that a failure writes.
    const bool is_written = !failed || function_->status_parameter == out.parameter + 1;
    if (!is_written || !read_out(arguments_[out.parameter], value, bytes)) continue;
    call.add(text_ + done, out.start - done);
    call.add("\xE2\x86\x92");
    call.add_value(*binding_, value, &bytes);
    done = out.end;
  }
  call.add(text_ + done, size_ - done);

  std::array<char, longest_value> result_buffer;
  Line returned(result_buffer.data(), result_buffer.size());
  if (result != nullptr) returned.add_value(*binding_, function_->values[0], result);
  log({function_->names, call, returned, nullptr, start_, duration});
}

void Call::log_running(const char* cause) noexcept {
  alignas(Call) std::array<char, sizeof(Call)> copy;
  const auto* call = reinterpret_cast<const Call*>(copy.data());
  if (running == nullptr || read_with_care(copy.data(), running, copy.size()) != copy.size() ||
      call->self_ != running || call->size_ > longest_line)
    return;
  std::array<char, longest_line> buffer;
  std::array<char, 256> name{};
  Line text(buffer.data(), buffer.size());
  text.add(call->text_, call->size_);
  for (std::size_t index = 0; index + 1 < name.size() && call->text_[index] != '('; ++index)
    name[index] = call->text_[index];
  log({name.data(), text, Line(nullptr, 0), cause, call->start_, nanoseconds() - call->start_});
}

void log_variadic(const char* symbol) noexcept {
  if (logs_only_failures()) return;
  const os::SavedErrno saved;
  std::array<char, longest_line> buffer;
  Line call(buffer.data(), buffer.size());
  call.add(symbol);
  call.add("(...)");
  log({symbol, call, Line(nullptr, 0), nullptr, nanoseconds(), 0});
}

}  // namespace gpushim::detail::trace
#endif
