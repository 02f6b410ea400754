#include "model/version.hpp"

#include <charconv>

#include "base/text.hpp"

namespace gpushim::gen {

std::string Version::fill(const std::string& pattern) const {
  return replace_all(replace_all(pattern, "{major}", std::to_string(major)), "{minor}",
                     std::to_string(minor));
}

std::optional<Version> version_in(std::string_view text, std::string_view pattern) {
  Version version;
  while (!pattern.empty()) {
    if (pattern == "*") return version;
    const bool major = pattern.starts_with("{major}");
    if (major || pattern.starts_with("{minor}")) {
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(),
                                                major ? version.major : version.minor);
      if (error != std::errc{}) return std::nullopt;
      text.remove_prefix(static_cast<std::size_t>(end - text.data()));
      pattern.remove_prefix(std::string_view("{major}").size());
    } else if (text.starts_with(pattern.front())) {
      text.remove_prefix(1);
      pattern.remove_prefix(1);
    } else {
      return std::nullopt;
    }
  }
  return text.empty() ? std::optional(version) : std::nullopt;
}

}  // namespace gpushim::gen
