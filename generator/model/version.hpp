#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace gpushim::gen {

struct Version {
  int major = 0;
  int minor = 0;

  auto operator<=>(const Version&) const = default;
  [[nodiscard]] std::string text() const {
    return std::to_string(major) + "." + std::to_string(minor);
  }

  // Replaces {major} and {minor} in the pattern.
  [[nodiscard]] std::string fill(const std::string& pattern) const;
};

// Matches the whole text against a pattern such as "libx.so.{major}.{minor}".
std::optional<Version> version_in(std::string_view text,
                                  std::string_view pattern = "{major}.{minor}");

}  // namespace gpushim::gen
