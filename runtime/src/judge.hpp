// Decides whether a candidate is the binding's library, and notes why each other one is not.
#pragma once

#include "state.hpp"
#include "text.hpp"

namespace gpushim::detail {

// Each try_ function returns true if the candidate is accepted. `how` must last for good.
class Judge {
 public:
  Judge(const Description& description, const Setting* settings);

  // The versions that a soname may have, in the order in which they are wanted.
  [[nodiscard]] List versions() const { return versions_.c_str(); }

  bool try_file(const char* path, const char* how);
  bool try_resolver(const Setting& resolver);

  // Takes over the reference, and closes it if the library is rejected.
  bool try_handle(void* handle, const char* how);

  // Judges a file without opening it as a library.
  bool looks_usable(const char* path);

  void reject(const char* candidate, gpushim_cause cause, std::initializer_list<const char*> why);

  // Takes over a rejection by an earlier search.
  void recall(const char* candidate, gpushim_cause cause, const char* why);

  // The accepted library; or none, with the cause of the first candidate that was there at all.
  Outcome finish();

 private:
  void add_version_of_file(const char* path, Text& version) const;
  bool accepts_major(const char* path, const char* soname);
  void reject_major(const char* path, const char* version);
  bool accepts_functions(const char* path);
  bool accept(const char* path, const char* how);
  void open_companion(const char* path) const;
  void debug(const char* candidate, const char* verdict, const char* more = "") const;

  const Description& description_;
  Outcome outcome_{};
  Text versions_;
  Text rejected_;
  Text rejected_files_;
};

}  // namespace gpushim::detail
