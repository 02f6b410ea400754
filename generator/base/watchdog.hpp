// Gives an error, and not a crash or a hang, for input that needs too much stack, memory or time.
#pragma once

#include <string>

namespace gpushim::gen {

inline constexpr int refused_status = 2;

// Says so, and exits with refused_status. It allocates nothing.
[[noreturn]] void exit_for_lack_of_memory();

// Keep one alive while a library parses the input on this thread. It ends the process when a limit
// is passed, so write no file during its life. Watchdogs cannot be nested.
class Watchdog {
 public:
  explicit Watchdog(const std::string& input);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();
};

}  // namespace gpushim::gen
