// Tells for each declaration of one parse its file, its include guard and its position.
#pragma once

#include <filesystem>

#include "base/include_path.hpp"
#include "model/api.hpp"
#include "scan/clang.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

// The offsets of the #include lines that lead to a place, followed by the place's own offset. These
// sort in the order in which the compiler reads.
using Order = std::vector<unsigned>;

struct Place {
  std::string file;
  std::string guard;
  Order order;
  unsigned line = 0;
};

// A macro that an #if tests.
struct Switch {
  std::string file;
  std::set<std::string> values;  // Worth trying, such as the numbers that it is compared with.
};

class SourceMap {
 public:
  SourceMap(const Unit& unit, const Spec& spec, const IncludePath& path);

  // Returns the name by which users include the file, or "" if it is outside the SDK and the spec
  // does not name it.
  [[nodiscard]] std::string name_of(CXFile file) const;

  // Returns nothing for a cursor outside the API's own files.
  [[nodiscard]] std::optional<Place> place_of(CXCursor cursor) const;

  // libclang does not report #undef, so this comes from the files' tokens.
  [[nodiscard]] bool is_undefined_after(const std::string& macro, const Order& order) const;

  // The files that have a #define with these words, and would reach it if they came first.
  [[nodiscard]] std::set<std::string> files_that_define(const Strings& words) const;

  [[nodiscard]] const std::map<std::string, Guard>& guards() const { return guards_; }
  [[nodiscard]] bool has_macros_for_cxx() const { return has_macros_for_cxx_; }
  [[nodiscard]] const std::map<std::string, Switch>& tested() const { return tested_; }

 private:
  struct Region {
    std::string guard;
    unsigned begin = 0;
    unsigned end = 0;
  };

  struct File {
    std::string name;
    Order order;
    std::string outer_guard;
    std::vector<Region> regions;  // An outer region precedes those inside it.

    [[nodiscard]] std::string guard_at(unsigned offset) const;
    [[nodiscard]] Order order_at(unsigned offset) const;
  };

  struct Open;  // An #if whose #endif has not come yet.

  void note_definition(const Directive& directive, const std::string& file,
                       std::vector<Open>& open);
  void note_test(const Strings& words, const std::string& file);
  void add_file(CXFile handle, const std::vector<FileOffset>& includers);
  void read_directives(CXFile handle, File& file);

  const Unit& unit_;
  const Spec& spec_;
  const IncludePath& path_;
  bool has_macros_for_cxx_ = false;
  std::map<CXFile, File> files_;
  std::map<std::string, Guard> guards_;
  std::map<std::string, Switch> tested_;
  std::map<std::string, Order> last_undefined_;
  std::map<Strings, std::set<std::string>> definitions_;
};

}  // namespace gpushim::gen
