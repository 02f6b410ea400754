// Works out how each of a function's values is shown, when tracing starts.
#if defined(GPUSHIM_TRACING)
#include <gpushim/detail/tracers.hpp>

// The linker is told to look for this, so the tracer is there whichever library comes first. This
// file brings in the others.
extern "C" GPUSHIM_DETAIL_FOR_SHIM const char gpushim_detail_tracer = 1;

namespace gpushim::detail::trace {
namespace {

Value with_hints(Value value, Shown shown) {
  if (value.form == Value::other && shown.hint == first_field) value = in<int>();
  if (value.form == Value::address && shown.hint == text) value.form = Value::string;
  if (value.form != Value::signed_number && value.form != Value::unsigned_number) return value;
  if (shown.hint == bits) value.form = Value::hexadecimal;
  value.names = shown.names;
  return value;
}

}  // namespace

void hook_traced(const Binding& binding, const Traced& traced, const Typed* types, Value* values,
                 std::size_t count, Hooked& hooked, void* slot, void* tracer) noexcept {
  hooked = {&binding,
            nullptr,
            {traced.names, values, static_cast<std::uint8_t>(count - 1), traced.verdict, 0}};
  for (std::size_t index = 0; index < count; ++index) {
    const Shown shown = index < traced.shown_count ? traced.shown[index] : Shown{};
    const bool may_be_out = index != 0 && !shown.is_input;
    values[index] = with_hints(may_be_out ? types[index].as_either : types[index].as_input, shown);
    if (shown.is_status) hooked.function.status_parameter = static_cast<std::uint8_t>(index);
  }
  hook_slot(hooked, slot, tracer);
}

}  // namespace gpushim::detail::trace
#endif
