// Turns the user's source into the text that a back end compiles.
#pragma once

#include "prelude.hpp"

namespace gpushim::compute::detail {

// What differs between the builds of one program.
struct Variant {
  Ids ids = Ids::plain;
  // Whether the library gives its names that lack the prefix GC_, such as uint32_t.
  bool has_standard_names = true;
  std::string offset_macros;  // From offset_macros(), or empty.
  std::string probe;          // From type_probe(), or empty.
};

class PortableSource {
 public:
  // Reads the headers on disk that the source may include.
  PortableSource(Backend backend, std::string_view text, Program::Options options,
                 std::vector<fs::path> toolkit_folders);

  // The user's lines keep their numbers. A source that uses no name of the prelude gets none.
  [[nodiscard]] Source for_compiler(const Variant& variant) const;

  [[nodiscard]] const Survey& survey() const { return survey_; }
  [[nodiscard]] bool has_prelude() const;

  // Throws if a header on disk is no longer what the constructor read.
  void expect_same_headers() const;

 private:
  [[nodiscard]] std::string rewritten(std::string_view text, const Variant& variant) const;

  Backend backend_;
  std::string text_;
  Program::Options options_;
  std::vector<fs::path> toolkit_folders_;
  Survey survey_;
  std::map<fs::path, std::string> header_digests_;
};

}  // namespace gpushim::compute::detail
