// The step of the search that finds what a direct link would.
#pragma once

#include "candidate_check.hpp"

namespace gpushim::detail {

class SystemSearch {
 public:
  SystemSearch(Arena& arena, const Description& description, CandidateCheck& check);

  // Returns true when a library is accepted.
  bool try_name(const char* name);

 private:
  bool try_by_path(const char* name);
  bool try_folders(const Strings& folders, const char* name, std::size_t files_before);
  bool try_by_name(const char* name);
  bool is_safe_by_name(const char* name);
  bool refuse_working_directory(const char* name);

  Arena& arena_;
  const Description& description_;
  CandidateCheck& check_;
  Strings library_path_;
};

}  // namespace gpushim::detail
