// The process and its environment, on Linux and macOS.
#ifndef _WIN32
#include <pthread.h>
#include <unistd.h>
#include <cstdlib>

#include "../os.hpp"

namespace gpushim::detail::os {

// A C cast, because pthread_t is a number on Linux and a pointer on macOS.
Id this_thread() { return (Id)pthread_self(); }
Id this_process() { return static_cast<Id>(getpid()); }

const char* variable(const char* name) {
#ifdef __APPLE__
  const char* value = issetugid() == 0 ? std::getenv(name) : nullptr;
#else
  const char* value = secure_getenv(name);
#endif
  return value != nullptr && *value != '\0' ? value : nullptr;
}

void print_error(const char* text) {
  // There is nowhere left to report a failure.
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text, std::strlen(text));
}

NoCancellation::NoCancellation() {
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &earlier_state_);
}
NoCancellation::~NoCancellation() { pthread_setcancelstate(earlier_state_, &earlier_state_); }

unsigned long last_error() { return 0; }
void set_last_error(unsigned long /*code*/) {}

}  // namespace gpushim::detail::os
#endif
