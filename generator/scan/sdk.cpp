#include "scan/sdk.hpp"

#include <charconv>

#include "base/error.hpp"

namespace gpushim::gen {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_folder = 7;

// Breadth first and by name, so that the answer does not depend on the file system.
template <typename Predicate>
std::optional<fs::path> nearest(const fs::path& root, int depth, const Predicate& wanted) {
  for (std::set<fs::path> level{root}; depth >= 0 && !level.empty(); --depth) {
    const auto found = std::ranges::find_if(level, wanted);
    if (found != level.end()) return *found;
    std::set<fs::path> below;
    for (const fs::path& folder : level) {
      std::error_code not_a_folder;
      for (const auto& entry : fs::directory_iterator(folder, not_a_folder)) below.insert(entry);
    }
    level = std::move(below);
  }
  return std::nullopt;
}

// Matches the whole text against a pattern such as "libx.so.{major}.{minor}".
std::optional<Version> version_in(std::string_view text, std::string_view pattern) {
  Version version;
  while (!pattern.empty()) {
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

// Outwards from the headers, so that of two toolkits under one root the right one answers.
std::optional<Version> version_in_file_name(const std::string& pattern, const fs::path& sdk,
                                            fs::path folder) {
  std::optional<Version> version;
  const auto matches = [&](const fs::path& path) {
    version = version_in(path.filename().string(), pattern);
    return version.has_value();
  };
  while (!nearest(folder, 3, matches) && folder != sdk && folder.has_relative_path()) {
    folder = folder.parent_path();
  }
  return version;
}

}  // namespace

fs::path find_include_folder(const Spec& spec, const fs::path& sdk) {
  if (!fs::is_directory(sdk)) throw Error("the SDK {} is not a folder", sdk.string());
  const std::string& first = spec.headers.at(0).includes.at(0);
  const auto folder = nearest(fs::canonical(sdk), deepest_folder, [&](const fs::path& path) {
    std::error_code unreadable;
    return fs::is_regular_file(path / first, unreadable);
  });
  if (!folder) throw Error("there is no {} under {}", first, sdk.string());
  for (const Header& header : spec.headers) {
    for (const Strings& files : {header.includes, header.cxx_includes}) {
      for (const std::string& file : files) {
        if (!fs::exists(*folder / file)) throw Error("{} has no {}", folder->string(), file);
      }
    }
  }
  return *folder;
}

Version find_version(const Spec& spec, const fs::path& sdk, const fs::path& include_folder,
                     const Findings& findings) {
  const VersionSource& source = spec.version;
  if (findings.major) {
    return {static_cast<int>(*findings.major), static_cast<int>(findings.minor.value_or(0))};
  }
  for (const Finding& finding : findings.declarations) {
    if (const auto version = version_in(finding.declaration.name, source.symbol)) return *version;
  }
  if (!source.file.empty()) {
    if (const auto version =
            version_in_file_name(source.file, fs::canonical(sdk), include_folder)) {
      return *version;
    }
  }
  throw Error("cannot tell the version of {}: it has no {}", sdk.string(),
              source.file.empty() ? source.symbol : source.file);
}

}  // namespace gpushim::gen
