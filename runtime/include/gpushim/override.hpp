// Replaces one function of a binding with a lambda, for as long as a scope lasts.
#ifndef GPUSHIM_OVERRIDE_HPP
#define GPUSHIM_OVERRIDE_HPP

#include <atomic>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "detail/overrides.hpp"
#include "override.h"

// Names a function for an Override: GPUSHIM_FUNCTION(cuda, cuMemAlloc). It needs the binding's
// .hpp.
#define GPUSHIM_FUNCTION(binding, function)                                 \
  GPUSHIM_DETAIL_APPLY(GPUSHIM_DETAIL_NAMED, GPUSHIM_DETAIL_MEANT(binding), \
                       GPUSHIM_DETAIL_RESOLVED(function))
#define GPUSHIM_DETAIL_NAMED(binding, function)                                      \
  (::gpushim::detail::Named<&::gpushim_detail::gpushim_##binding##_slot_##function>{ \
      gpushim_lib_##binding(), #function})

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail {

template <auto* Slot>
struct Named {
  gpushim_library* library;
  const char* symbol;
};

template <auto* Slot, typename Pointer = std::remove_pointer_t<decltype(Slot)>>
struct Cells {
  static_assert(sizeof(Pointer) == 0,
                "a lambda cannot take variable arguments; use GPUSHIM_OVERRIDE");
};

// A slot holds a plain function, so each lambda borrows one of a few that know where to find it.
template <auto* Slot, typename Result, typename... Parameters>
struct Cells<Slot, Result (*)(Parameters...)> {
  using Pointer = Result (*)(Parameters...);
  static constexpr std::size_t count = 16;

  struct Cell {
    std::atomic<void*> lambda;
    Result (*call)(void* lambda, Pointer real, Parameters...);
    const gpushim_override* record;
  };

  static Cell& cell(std::size_t index) {
    static Cell cells[count];  // NOLINT(modernize-avoid-c-arrays): <array> is slow to compile.
    return cells[index];
  }

  template <std::size_t Index>
  static Result enter(Parameters... arguments) {
    const Cell& own = cell(Index);
    return own.call(own.lambda.load(), reinterpret_cast<Pointer>(gpushim_detail_real(own.record)),
                    arguments...);
  }

  template <std::size_t... Indices>
  static Pointer entry(std::size_t index, std::index_sequence<Indices...> /*all*/) {
    Pointer found = nullptr;
    static_cast<void>(((index == Indices && (found = &enter<Indices>) != nullptr) || ...));
    return found;
  }

  template <typename Lambda>
  static Result call(void* lambda, [[maybe_unused]] Pointer real, Parameters... arguments) {
    if constexpr (std::is_invocable_v<Lambda&, Pointer, Parameters&...>) {
      return (*static_cast<Lambda*>(lambda))(real, arguments...);
    } else {
      static_assert(std::is_invocable_r_v<Result, Lambda&, Parameters&...>,
                    "the replacement must take the function's parameters, with or without `auto "
                    "real` first, and give its result");
      return (*static_cast<Lambda*>(lambda))(arguments...);
    }
  }
};

}  // namespace gpushim::detail

GPUSHIM_DETAIL_END_HIDDEN

namespace gpushim {

// No call may be inside the lambda when this is destroyed.
class Override {
 public:
  template <auto* Slot, typename Lambda>
  GPUSHIM_DETAIL_HIDDEN Override(detail::Named<Slot> function, Lambda replacement)
      : lambda_(static_cast<void*>(new Lambda(std::move(replacement)))),
        destroy_([](void* lambda) { delete static_cast<Lambda*>(lambda); }) {
    using Cells = detail::Cells<Slot>;
    std::size_t index = 0;
    for (void* none = nullptr; !Cells::cell(index).lambda.compare_exchange_strong(none, lambda_);
         none = nullptr) {
      if (++index == Cells::count)
        detail::refuse_override(function.symbol, "it has 16 overrides already");
    }
    auto& cell = Cells::cell(index);
    cell.call = &Cells::template call<Lambda>;
    cell.record = &record_;
    claim_ = &cell.lambda;
    gpushim_detail_override(&record_, function.library, static_cast<void*>(Slot), function.symbol,
                            reinterpret_cast<gpushim_detail_function>(
                                Cells::entry(index, std::make_index_sequence<Cells::count>())));
  }

  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;

  GPUSHIM_DETAIL_HIDDEN ~Override() {
    gpushim_restore(&record_);
    claim_->store(nullptr);
    destroy_(lambda_);
  }

 private:
  gpushim_override record_{};
  void* lambda_;
  void (*destroy_)(void*);
  std::atomic<void*>* claim_ = nullptr;
};

}  // namespace gpushim

#endif
