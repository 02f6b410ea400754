// Putting overrides and the tracer in front of a function, and taking overrides away.
#include <gpushim/override.h>
#include <gpushim/detail/layers.hpp>

#include <initializer_list>

#include "os.hpp"
#include "shared.hpp"

namespace gpushim::detail {
namespace {

const void* editor = nullptr;

// Keeps two threads from changing layers at once. Calls never wait for it. It names the process
// that holds it, so that a forked child can take it over.
class Editing {
 public:
  Editing() {
    const void* process =
        reinterpret_cast<const void*>(os::this_process());  // NOLINT(performance-no-int-to-ptr)
    for (const void* holder = nullptr; !try_replace(editor, holder, process);) {
      if (holder == process) holder = nullptr;
    }
  }
  Editing(const Editing&) = delete;
  Editing& operator=(const Editing&) = delete;
  ~Editing() { write<const void>(editor, nullptr); }
};

void* function_of(const Layers& layers, const gpushim_override* record) {
  return record != nullptr ? reinterpret_cast<void*>(record->detail_function) : read(layers.bottom);
}

void update_slot(const Layers& layers) {
  write(*layers.slot, layers.tracer != nullptr ? layers.tracer : below_tracer(layers));
}

const Layers* layers_of(gpushim_library& library, void* slot, const char* symbol) {
  const Layers* known = library.layers;
  while (known != nullptr && static_cast<void*>(known->slot) != slot) known = known->earlier;
  if (known != nullptr) return known;
  auto** place = static_cast<void**>(slot);
  Layers* added =
      allocate(Layers{nullptr, place, read(*place), nullptr, nullptr, &library, symbol});
  if (added != nullptr) push(library.layers, added);
  return added;
}

}  // namespace

void add_tracer(gpushim_library& library, void* slot, const char* symbol, void* tracer,
                const Layers*& layers) noexcept {
  const Editing editing;
  layers = layers_of(library, slot, symbol);
  if (layers == nullptr) return;
  write(layers->tracer, tracer);
  update_slot(*layers);
}

void* below_tracer(const Layers& layers) noexcept {
  return function_of(layers, read(layers.newest));
}

// A test that went on without its override would pass or fail for the wrong reason.
void refuse_override(const char* symbol, const char* why) noexcept {
  for (const char* piece : {"gpushim: cannot override ", symbol, ": ", why, "\n"})
    os::print_error(piece);
  std::abort();
}

}  // namespace gpushim::detail

void gpushim_detail_override(gpushim_override* record, gpushim_library* library, void* slot,
                             const char* symbol, gpushim_detail_function replacement) {
  using namespace gpushim::detail;
  const Editing editing;
  const Layers* layers = layers_of(*library, slot, symbol);
  if (layers == nullptr) refuse_override(symbol, "out of memory");
  for (const gpushim_override* other = layers->newest; other != nullptr;
       other = other->detail_below) {
    if (other == record) refuse_override(symbol, "this gpushim_override has not been restored");
  }
  *record = {layers->newest, replacement, layers};
  write(layers->newest, record);
  update_slot(*layers);
}

gpushim_detail_function gpushim_detail_real(const gpushim_override* record) {
  using namespace gpushim::detail;
  const auto& layers = *static_cast<const Layers*>(record->detail_layers);
  void* function = function_of(layers, read(record->detail_below));
  if (function == nullptr) {
    const char* label = paired_with(layers.library->description->labels, layers.symbol);
    function = bind_quietly(*layers.library, static_cast<void*>(layers.slot),
                            label != nullptr ? label : layers.symbol);
  }
  return reinterpret_cast<gpushim_detail_function>(function);
}

void gpushim_restore(gpushim_override* record) {
  using namespace gpushim::detail;
  const Editing editing;
  const auto* layers = static_cast<const Layers*>(record->detail_layers);
  if (layers == nullptr) return;
  gpushim_override** link = &layers->newest;
  while (*link != nullptr && *link != record) link = &(*link)->detail_below;
  if (*link == nullptr) return;
  write(*link, record->detail_below);
  update_slot(*layers);
}
