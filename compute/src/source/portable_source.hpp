// Turns the user's source into the text that a back end compiles.
#pragma once

#include "includes.hpp"
#include "prelude.hpp"

namespace gpushim::compute::detail {

// What differs between the builds of one program.
struct Variant {
  Ids ids = Ids::plain;
  // Whether the library gives its names that lack the prefix GC_, such as uint32_t.
  bool has_standard_names = true;
  std::string offset_macros;  // From offset_macros(), or empty.
  std::map<std::string, std::string> more_headers;
  std::string probe;  // From type_probe(), or empty.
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

  // Returns the texts that the constructor read, by the names that include them, if a header on
  // disk has since changed or gone. Throws if those names cannot stand for the files.
  [[nodiscard]] std::map<std::string, std::string> replacements_for_headers() const;

 private:
  Backend backend_;
  std::string text_;
  Program::Options options_;
  std::vector<fs::path> toolkit_folders_;
  Survey survey_;
  std::vector<IncludedFile> headers_on_disk_;
};

}  // namespace gpushim::compute::detail
