// An SDK of one small header, with a spec for it, in a scratch folder.
#pragma once

#include <map>

#include "support/subject.hpp"

namespace gpushim::test {

class TinyApi {
 public:
  // The header is tiny.h. The spec has the condition and a view for TINY_OPTION.
  explicit TinyApi(const std::string& header);

  static std::string usual_spec();

  [[nodiscard]] Result generate() const;

  // Requires generate() to succeed.
  [[nodiscard]] Subject subject() const;

  Scratch scratch;
  const std::string spec = scratch / "tiny.toml";
  const std::string sdk = scratch / "the sdk";
  const std::string out = scratch / "out";
};

std::string in_c_linkage(const std::string& declarations);

// The text of every file under the folder, by relative path.
std::map<std::string, std::string> snapshot(const fs::path& folder);

// The paths at which two snapshots differ.
Words differing(const std::map<std::string, std::string>& first,
                const std::map<std::string, std::string>& second);

}  // namespace gpushim::test
