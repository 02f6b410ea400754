// Decides whether a candidate is the binding's library, and records why each other one is not.
#pragma once

#include "../os/os.hpp"
#include "outcome.hpp"

namespace gpushim::detail {

// Each try_ function returns true if it accepts the candidate. `how` names the step of the search.
// The outcome's strings belong to the arena.
class CandidateCheck {
 public:
  CandidateCheck(Arena& arena, const Description& description, Settings settings);

  [[nodiscard]] const Strings& versions() const { return versions_; }

  // A file that is not there is no candidate, and is not recorded.
  bool try_file(const char* path, const char* how);

  // Tries each file of that name in the folder. The name may be a glob, where the system has such.
  bool try_folder(const char* folder, const char* name, const char* how);
  bool try_folders(const Strings& folders, const char* name, const char* how);

  // Takes over the reference, and closes it if the library is rejected.
  bool try_handle(void* handle, const char* how);

  bool try_resolver(const Setting& resolver, const char* how);

  // Checks a file without loading it.
  enum class Verdict { absent, rejected, usable };
  Verdict check_file(const char* path);

  void reject(const char* candidate, gpushim_cause cause, const char* reason);

  // Says why a file was not tried. The same file may still be accepted under another path.
  void note_passed_over(const char* path, const char* reason);

  // Takes over the rejections of a search that failed, to add to them.
  void resume(const Outcome& failed);

  // How many files were there, whatever became of them.
  [[nodiscard]] std::size_t files_seen() const { return files_seen_; }

  [[nodiscard]] Outcome outcome() const;

 private:
  bool add_rejection(const char* candidate, const char* reason);
  void record(const char* candidate, gpushim_cause cause, const char* reason);
  void reject_file(const char* path, const os::FileInfo& file);
  bool check_major(const char* path, const char* version);
  void reject_unopened(const char* path, const os::OpenResult& failed);
  bool check_open_library(void* handle, const char* how, Vector<void*>& opened_for_it);
  bool check_functions(const SymbolSource& source, const char* path,
                       gpushim_version_number& version);
  void accept(const SymbolSource& source, const char* path, gpushim_version_number version,
              const char* how);
  void log(const char* candidate, const char* verdict, const char* detail);

  Arena& arena_;
  const Description& description_;
  Strings versions_;
  Vector<Rejection> rejections_;
  Strings rejected_files_;  // Their real paths, so that each file is reported under one name.
  std::size_t files_seen_ = 0;
  Outcome outcome_;
};

}  // namespace gpushim::detail
