// The state of one binding's library.
#pragma once

#include <cerrno>

#include "os.hpp"
#include "state.hpp"

namespace gpushim::detail {

// The outcome that stands, or null if no search has run with the present settings.
const Outcome* standing_outcome(const gpushim_library& library);

// The outcome that stands, after a search if there was none. While this thread is inside the
// library's constructor, it is one that does not stand, and that no slot may be filled from.
const Outcome& load(gpushim_library& library);

const Explanation& explanation_of(const gpushim_library& library, const Outcome& failed);

// The host sees errno as the vendor's function left it, and no trace of a search.
class KeptErrno {
 public:
  KeptErrno() = default;
  KeptErrno(const KeptErrno&) = delete;
  KeptErrno& operator=(const KeptErrno&) = delete;
  ~KeptErrno() {
    errno = value_;
    os::set_last_error(last_error_);
  }

 private:
  unsigned long last_error_ = os::last_error();
  int value_ = errno;
};

}  // namespace gpushim::detail
