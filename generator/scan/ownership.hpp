// Which of the headers that a library's headers include are its own. docs/binding.md has the rules.
#pragma once

#include "base/include_path.hpp"
#include "scan/clang.hpp"
#include "scan/scan.hpp"

namespace gpushim::gen {

class Ownership {
 public:
  Ownership(const Unit& unit, const Spec& spec, const IncludePath& path, const Claims& claims);

  // The library's own headers in reading order, without those that the spec includes itself.
  [[nodiscard]] const Strings& own_files() const { return own_files_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& inputs() const { return inputs_; }

 private:
  struct Inclusion {
    CXFile file;
    std::string spelling;
    bool quoted;
  };

  void read(const Unit& unit);
  void follow(CXFile includer, const Claims& claims);
  [[nodiscard]] bool is_own(const Inclusion& inclusion, CXFile includer) const;
  [[nodiscard]] bool has_functions(CXFile file) const { return first_words_.contains(file); }
  [[nodiscard]] bool has_functions_like_ours(CXFile file) const;
  [[nodiscard]] bool includes_only_standard_headers(CXFile file) const;

  const Unit& unit_;
  const IncludePath& path_;
  bool is_shared_;  // Whether other libraries keep their headers in the first include folder too.
  std::map<CXFile, std::vector<Inclusion>> inclusions_;
  std::map<CXFile, std::set<std::string>> first_words_;  // Each file's function prefixes.
  std::set<std::string> our_words_;
  Strings our_stems_;
  std::set<CXFile> own_;
  Strings own_files_;
  std::vector<std::filesystem::path> inputs_;
};

}  // namespace gpushim::gen
