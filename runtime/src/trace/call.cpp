// One traced call, from its arguments to its line.
#if defined(GPUSHIM_TRACING)
#include <array>

#include "../os/os.hpp"
#include "../os/tracing.hpp"
#include "crashes.hpp"
#include "log.hpp"

namespace gpushim::detail::trace {
namespace {

constexpr Value any_address{Value::address, false, sizeof(void*), 0};
constexpr std::size_t longest_value = 400;  // A string of which every byte is escaped.

std::uintptr_t page_of(const char* address) {
  return reinterpret_cast<std::uintptr_t>(address) / smallest_page;
}

// A sanitizer would take the start of an empty array for a finding.
#ifdef __GNUC__
__attribute__((no_sanitize("address", "thread")))
#endif
void copy_unchecked(void* to, const volatile char* from, std::size_t size) {
  for (std::size_t index = 0; index < size; ++index) static_cast<char*>(to)[index] = from[index];
}

// What the function wrote through the pointer at `argument`. False if that cannot be read. The
// caller's locals are mostly in the same page as `on_stack`, and then need no system call.
bool read_out(const void* argument, Value value, const char* on_stack, std::uint64_t& bytes) {
  const char* target = loaded<const char*>(argument);
  if (target == nullptr) return false;
  if (page_of(target) != page_of(on_stack) || page_of(target + value.size - 1) != page_of(on_stack))
    return read_with_care(&bytes, target, value.size) == value.size;
  copy_unchecked(&bytes, target, value.size);
  return true;
}

bool is_printable(const char* text, std::size_t size) {
  for (std::size_t index = 0; index < size; ++index) {
    if (text[index] < ' ' || text[index] > '~') return false;
  }
  return true;
}

}  // namespace

// The text is made now, since the call may free a string, or crash.
Call::Call(const Binding& binding, const Function& function, const void* const* arguments) noexcept
    : self_(this), binding_(&binding), function_(&function), arguments_(arguments) {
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
  outer_ = running_call();
  set_running_call(this);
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
  set_running_call(outer_);
  *const_cast<const Call* volatile*>(&self_) = nullptr;
  const bool failed = has_failed(result);
  if (!failed && logs_only_failures()) return;

  // The text is edited in place, to spare the stack. From the end, so that the offsets stay right.
  Line call(text_, sizeof text_, size_);
  std::array<char, longest_value> buffer;
  for (std::size_t index = out_count_; index-- != 0;) {
    const Out& out = outs_[index];
    const Value value = function_->values[out.parameter + 1];
    std::uint64_t bytes = 0;
    // The status is the one thing that a failure writes.
    const bool is_written = !failed || function_->status_parameter == out.parameter + 1;
    if (!is_written || !read_out(arguments_[out.parameter], value, &text_[longest_line - 1], bytes))
      continue;
    Line written(buffer.data(), buffer.size());
    written.add("\xE2\x86\x92");
    written.add_value(*binding_, value, &bytes);
    call.replace(out.start, out.end, written);
  }

  Line returned(buffer.data(), buffer.size());
  if (result != nullptr) returned.add_value(*binding_, function_->values[0], result);
  log({{call.data(), call.size()}, {returned.data(), returned.size()}, nullptr, start_, duration});
}

void Call::log_running(const char* cause) noexcept {
  // After an exception or a longjmp, the call's stack may have been reused or unmapped.
  const Call* call = running_call();
  char byte = 0;
  if (call == nullptr || read_with_care(&byte, call, 1) != 1 ||
      read_with_care(&byte, &call->text_[longest_line - 1], 1) != 1 || call->self_ != call ||
      call->size_ > longest_line || !is_printable(call->text_, call->size_))
    return;
  log({{call->text_, call->size_}, {}, cause, call->start_, nanoseconds() - call->start_});
}

void log_variadic(const char* symbol) noexcept {
  if (logs_only_failures()) return;
  const os::SavedErrno saved;
  std::array<char, longest_line> buffer;
  Line call(buffer.data(), buffer.size());
  call.add(symbol);
  call.add("(...)");
  log({{call.data(), call.size()}, {}, nullptr, nanoseconds(), 0});
}

}  // namespace gpushim::detail::trace
#endif
