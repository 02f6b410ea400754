// Decides whether a candidate is the binding's library, and notes why each other one is not.
#pragma once

#include "os.hpp"
#include "state.hpp"

namespace gpushim::detail {

// Each try_ function returns true if the candidate is accepted. `how` must last for good.
class Judge {
 public:
  Judge(const Description& description, const Setting* settings);

  Arena& arena() { return arena_; }
  Outcome& outcome() { return outcome_; }
  [[nodiscard]] const Description& description() const { return description_; }

  // Those that a name may tell, in the order in which they are wanted.
  [[nodiscard]] List versions() const { return versions_; }

  // An absent file is no candidate, and is not noted.
  bool try_file(const char* path, const char* how);
  bool try_resolver(const Setting& resolver);

  // Takes over the reference, and closes it if the library is rejected.
  bool try_handle(void* handle, const char* how);

  // Judges a file without opening it as a library.
  enum class Look { absent, rejected, usable };
  Look look_at(const char* path);

  // Returns false, for a try_ function to pass on.
  bool reject(const char* candidate, gpushim_cause cause, const char* why);

  // Takes over a rejection by an earlier search.
  void recall(const char* candidate, gpushim_cause cause, const char* why);

  // The accepted library; or none, with the cause of the first candidate that was there at all.
  Outcome finish();

 private:
  void reject_file(const char* path, os::File kind);
  bool accepts_major(const char* path, const char* soname);
  bool accept_if_whole(const char* path, const char* how);
  void debug(const char* candidate, const char* verdict, const char* more);

  Arena arena_;
  const Description& description_;
  List versions_;
  List rejected_ = "";
  List rejected_files_ = "";
  Outcome outcome_{};
};

}  // namespace gpushim::detail
