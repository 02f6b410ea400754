// A member of a table of extension functions.
#ifndef GPUSHIM_EXTENSION_HPP
#define GPUSHIM_EXTENSION_HPP

#include "detail/compiler.h"

namespace gpushim {

template <typename Signature>
class Extension;

// True where the platform has the function. A call to one that it lacks fails like a call to any
// missing function.
template <typename Result, typename... Parameters>
class Extension<Result(Parameters...)> {
 public:
  using Pointer = Result (*)(Parameters...);

  GPUSHIM_DETAIL_HIDDEN Extension() = default;
  GPUSHIM_DETAIL_HIDDEN Extension(Pointer address, Pointer refusal) noexcept
      : address_(address), refusal_(refusal) {}

  GPUSHIM_DETAIL_HIDDEN explicit operator bool() const noexcept { return address_ != nullptr; }

  GPUSHIM_DETAIL_HIDDEN GPUSHIM_DETAIL_CALLS_OUT Result operator()(Parameters... arguments) const {
    return (address_ != nullptr ? address_ : refusal_)(arguments...);
  }

 private:
  Pointer address_;
  Pointer refusal_;
};

}  // namespace gpushim

#endif
