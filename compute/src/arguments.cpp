#include "arguments.hpp"

#include <algorithm>
#include <cstring>

#include "failure.hpp"
#include "types.hpp"

namespace gpushim::compute::detail {
namespace {

using ArgumentKind = ArgumentInfo::Kind;

constexpr const char* about_three_lanes =
    "; a vector of three takes the room of four on OpenCL, and of three on CUDA and HIP, so use "
    "four lanes or a structure";

// Most arguments pass this test, and need no Match.
bool is_plainly_right(const Parameter& parameter, const ArgumentInfo& info) {
  if (parameter.size) return *parameter.size == info.size;
  return parameter.kind == info.kind && (parameter.type.size == 0 || parameter.type == info.type);
}

// One argument, and what the kernel takes there.
struct Match {
  void check() const {
    const ArgumentInfo& info = arguments.infos[index];
    if (parameter.kind != ArgumentKind::unknown && parameter.kind != info.kind) {
      check_other_kind();
    } else if (parameter.size && *parameter.size != info.size) {
      refuse(join({"must have ", *parameter.size, " bytes, not ", info.size}));
    } else if (parameter.type.size != 0 && info.kind == ArgumentKind::buffer) {
      check_elements();
      check_alignment();
    } else if (parameter.type.size != 0) {
      check_value();
    }
  }

  // On CUDA and HIP, an address and a 64-bit integer can stand for each other.
  void check_other_kind() const {
    const ArgumentInfo& info = arguments.infos[index];
    if (parameter.kind == ArgumentKind::local_memory) {
      refuse(function.is_portable
                 ? "points to local memory; use GC_SHARED_DYNAMIC in the kernel's body"
                 : "points to local memory; pass a LocalMemory");
    }
    if (parameter.kind == ArgumentKind::buffer) {
      if (info.kind != ArgumentKind::value || !is_address())
        refuse("must be a buffer, not a value");
      return;
    }
    if (info.kind != ArgumentKind::buffer || queue.device().backend == Backend::opencl ||
        !can_pass_as(value_type_of<std::uintptr_t>(), parameter.type)) {
      refuse("must be a value, not a buffer");
    }
  }

  [[nodiscard]] bool is_address() const {
    std::uintptr_t address = 0;
    if (!can_pass_as(arguments.infos[index].type, value_type_of<std::uintptr_t>())) return false;
    std::memcpy(&address, arguments.addresses[index], sizeof address);
    return queue.driver().is_address(queue.device_index, address);
  }

  void check_value() const {
    ArgumentInfo& info = arguments.infos[index];
    if (can_pass_as(info.type, parameter.type)) return;
    if (!starts_with_same_number()) {
      refuse_type(join({"must be ", describe(parameter.type), ", not ", describe(info.type)}));
    }
    info.size = parameter.type.size;
  }

  // Whether the value's first bytes are the same number in the parameter's type. That holds for 0,
  // and for an integer that fits.
  [[nodiscard]] bool starts_with_same_number() const {
    const ValueType& given = arguments.infos[index].type;
    const ValueType& wanted = parameter.type;
    if (given.lanes != 1 || wanted.lanes != 1 || given.size < wanted.size) return false;
    const auto* bytes = static_cast<const signed char*>(arguments.addresses[index]);
    const auto has_only = [&](std::size_t from, signed char byte) {
      return std::all_of(bytes + from, bytes + given.size, [&](auto each) { return each == byte; });
    };
    if (given.kind != ValueType::Kind::integer || wanted.kind != given.kind) return has_only(0, 0);
    return has_only(wanted.size, 0) || (has_only(wanted.size, -1) && bytes[wanted.size - 1] < 0);
  }

  void check_elements() const {
    const ValueType& given = arguments.infos[index].type;
    const ValueType& wanted = parameter.type;
    if (!can_read_as(given, wanted)) {
      refuse_type(join({"points to ", describe(wanted), ", and each element of the array is ",
                        describe(given)}));
    }
    // Plain numbers may be packed or padded, and only their count can tell.
    const std::size_t size = buffer_at(arguments, index).size;
    const std::size_t packed = std::size_t{wanted.lanes} * wanted.lane_size;
    if (wanted.lanes == 3 && size % wanted.size != 0 && size % packed == 0) {
      refuse_type(join({"points to ", describe(wanted), ", and the buffer has ", size, " bytes"}));
    }
  }

  void check_alignment() const {
    const BufferState& buffer = buffer_at(arguments, index);
    const std::size_t offset = buffer.location.offset;
    if (buffer.size != 0 && offset % parameter.alignment != 0) {
      refuse(join({"starts at byte ", offset, " of its memory, and ", describe(parameter.type),
                   " needs a multiple of ", parameter.alignment}));
    }
  }

  [[noreturn]] void refuse_type(const std::string& reason) const {
    refuse(reason + (parameter.type.lanes == 3 ? about_three_lanes : ""));
  }

  [[noreturn]] void refuse(const std::string& reason) const {
    throw_misuse({function.argument(index), " ", reason});
  }

  const Function& function;
  const QueueState& queue;
  const Arguments& arguments;
  std::size_t index;
  const Parameter& parameter;
};

// Throws if a pool may have given this buffer and a later argument the same storage.
void expect_separate_storage(const Function& function, const Arguments& arguments,
                             std::size_t index) {
  const BufferState& buffer = buffer_at(arguments, index);
  for (std::size_t later = index + 1; later < arguments.count; ++later) {
    if (is_buffer_at(arguments, later) && buffer.may_share_with(buffer_at(arguments, later))) {
      throw_misuse({function.argument(later), " and argument ", index,
                    " were declared never to be live together"});
    }
  }
}

// A native OpenCL kernel has a parameter for each LocalMemory. Any other takes one, as its last.
void check_local_memory(const Function& function, const Device& device, Arguments& arguments) {
  const bool has_parameters = !function.is_portable && device.backend == Backend::opencl;
  const std::size_t count = arguments.count;
  std::uint64_t room = device.limits.local_memory;
  bool fits = function.local_memory <= room;
  room -= function.local_memory;
  std::uint64_t asked = 0;
  for (std::size_t index = 1; index < count; ++index) {
    ArgumentInfo& info = arguments.infos[index];
    if (info.kind != ArgumentKind::local_memory) continue;
    fits = fits && info.size <= room - asked;
    asked += info.size;
    if (has_parameters) {
      info.size = std::max<std::size_t>(info.size, 1);  // OpenCL refuses 0.
    } else if (index + 1 == count) {
      arguments.local_memory = info.size;
      --arguments.count;
    } else {
      throw_misuse({function.argument(index), " is a LocalMemory, which must come last"});
    }
  }
  if (!fits) {
    throw_misuse({"kernel \"", function.name, "\" declares ", function.local_memory,
                  " bytes of local memory and is given ", asked, " more, and ", device, " has ",
                  device.limits.local_memory});
  }
  if (function.needs_dynamic_local_memory && arguments.count == count) {
    throw_misuse({"kernel \"", function.name,
                  "\" has GC_SHARED_DYNAMIC, so its last argument must be a LocalMemory"});
  }
}

}  // namespace

bool check_arguments(const Function& function, const QueueState& queue, Arguments& arguments) {
  bool has_local_memory = function.local_memory != 0 || function.needs_dynamic_local_memory;
  for (std::size_t index = 1; index < arguments.count; ++index) {
    has_local_memory |= arguments.infos[index].kind == ArgumentKind::local_memory;
  }
  if (has_local_memory) {
    check_local_memory(function, queue.device(), arguments);
  }
  const std::size_t count = arguments.count;
  const Parameter* parameters = function.parameters ? function.parameters->data() : nullptr;
  if (function.parameters && function.parameters->size() != count - 1) {
    throw_misuse({"kernel \"", function.name, "\" takes ", function.parameters->size(),
                  " arguments, not ", count - 1});
  }
  bool has_sub_buffer = false;
  for (std::size_t index = 1; index < count; ++index) {
    const ArgumentInfo& info = arguments.infos[index];
    std::size_t offset = 0;
    if (info.kind == ArgumentKind::buffer) {
      BufferState& buffer = buffer_at(arguments, index);
      if (!buffer.is_usable_on(queue)) buffer.throw_not_usable_on(queue, function.argument(index));
      if (buffer.reservation) expect_separate_storage(function, arguments, index);
      has_sub_buffer |= buffer.with_storage().is_sub_buffer;
      offset = buffer.location.offset;
    }
    if (parameters == nullptr) continue;
    const Parameter& parameter = parameters[index - 1];
    if (!is_plainly_right(parameter, info) || offset != 0) {
      Match{function, queue, arguments, index, parameter}.check();
    }
  }
  return has_sub_buffer;
}

}  // namespace gpushim::compute::detail
