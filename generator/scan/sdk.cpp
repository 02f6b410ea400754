#include "scan/sdk.hpp"

#include "base/error.hpp"
#include "scan/scan.hpp"

namespace gpushim::gen {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_folder = 7;

// Searches breadth first and by name, so that the answer does not depend on the file system.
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

// Searches outwards from the headers' folder, so that it finds the headers' own toolkit even if the
// SDK's folder holds two.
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
  return *folder;
}

std::vector<Omission> drop_absent_headers(Spec& spec, const IncludePath& path) {
  std::vector<Omission> absent;
  for (Header& header : spec.headers) {
    for (const std::string& file : header.may_lack) {
      if (path.has(file)) continue;
      std::erase(header.cxx_includes, file);
      absent.push_back({Omission::Kind::header, file, file, "the SDK does not have it", ""});
    }
  }
  std::erase_if(spec.headers, [&](const Header& header) {
    for (const Strings& files : {header.includes, header.cxx_includes}) {
      for (const std::string& file : files) {
        if (path.has(file)) continue;
        if (header.suffix.empty()) throw Error("{} has no {}", path.first().string(), file);
        if (!header.optional) {
          throw Error(
              "{} has no {}. To go on without it, add this line to the spec's [[header]] with the "
              "suffix {}:\n\noptional = true",
              path.first().string(), file, header.suffix);
        }
        absent.push_back({Omission::Kind::header, file, file, "the SDK does not have it", ""});
        return true;
      }
    }
    return false;
  });
  return absent;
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
  for (const std::string& pattern : source.files) {
    if (const auto version = version_in_file_name(pattern, fs::canonical(sdk), include_folder))
      return *version;
  }
  throw Error("cannot tell the version of {}: it has no {}", sdk.string(),
              source.files.empty() ? source.symbol : join(source.files, " or "));
}

}  // namespace gpushim::gen
