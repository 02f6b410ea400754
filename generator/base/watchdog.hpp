// Turns input that would exhaust the stack, the memory or the user's patience into a refusal.
#pragma once

#include <string>

namespace gpushim::gen {

inline constexpr int refused_status = 2;

// For as long as a library reads the input on this thread. Past a limit it ends the process, so
// nothing may be half written meanwhile.
class Watchdog {
 public:
  explicit Watchdog(const std::string& input);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();
};

}  // namespace gpushim::gen
