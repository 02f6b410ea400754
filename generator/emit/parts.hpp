// A part is the generated header that stands for one of the vendor's files. It declares what that
// file declares, and includes the parts of the files that it includes.
#pragma once

#include "emit/binding.hpp"

namespace gpushim::gen {

// Where a binding has the part for a vendor's file, as a path to include.
std::string part_path(const std::string& binding, const std::string& file);

// The same for one of its whole headers.
std::string whole_path(const Binding& binding, const Header& header);

class Parts {
 public:
  explicit Parts(const Binding& binding);

  // If false, the vendor's files need not or cannot be told apart, and each header is one file.
  [[nodiscard]] bool exist() const { return !by_file_.empty(); }

  [[nodiscard]] const std::map<std::string, Declarations>& by_file() const { return by_file_; }

  // The file, and all that it includes directly or not.
  [[nodiscard]] std::set<std::string> reached_from(const std::string& file) const;

  // Other files whose typedefs it needs. The scan keeps only the first of a repeated typedef.
  [[nodiscard]] Strings needed_before(const std::string& file) const;

  // The header's retired declarations that are in no part.
  [[nodiscard]] Declarations left_over(const Header& header) const;

 private:
  void place_retired(const Declaration& retired);
  [[nodiscard]] std::set<std::string> typedefs_missing(const Declaration& user,
                                                       const std::set<std::string>& files) const;

  const Binding& binding_;
  std::map<std::string, Declarations> by_file_;
  std::map<std::string, Strings> includes_;
  // The files whose parts show each typedef. It is empty for one that the vendor hides.
  std::map<std::string, Strings> typedef_homes_;
  Declarations left_over_;
};

}  // namespace gpushim::gen
