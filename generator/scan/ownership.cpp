#include "scan/ownership.hpp"

#include <cctype>

namespace gpushim::gen {
namespace {

namespace fs = std::filesystem;

fs::path path_of(CXFile file) { return fs::path(take(clang_getFileName(file))).lexically_normal(); }

// Returns "gz" for gz_open and GZ_open, and "db" for dbOpenFile.
std::string first_word(const std::string& name) {
  const auto is_capital = [](unsigned char letter) { return std::isupper(letter) != 0; };
  const auto is_small = [](unsigned char letter) { return std::islower(letter) != 0; };
  const auto start = std::ranges::find_if(name, [](char letter) { return letter != '_'; });
  return lower({start, std::find_if_not(std::find_if_not(start, name.end(), is_capital), name.end(),
                                        is_small)});
}

bool is_standard(const std::string& spelling) {
  static const std::set<std::string> stems = identifiers_in(
      "aio alloca assert byteswap complex cpuid ctype dirent dlfcn elf endian errno fcntl features "
      "fenv float fnmatch getopt glob grp iconv inttypes iso646 langinfo libgen limits link locale "
      "malloc math memory netdb poll pthread pwd regex sched search semaphore setjmp signal spawn "
      "stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string strings "
      "syslog termios tgmath threads time uchar unistd utime wchar wctype windows");
  return (spelling.ends_with(".h") && stems.contains(spelling.substr(0, spelling.size() - 2))) ||
         matches_any({"sys/*", "bits/*", "linux/*", "asm/*", "arpa/*", "net/*", "netinet/*",
                      "*intrin.h", "arm_*.h"},
                     spelling);
}

bool is_in_a_system_folder(const Unit& unit, CXFile file) {
  return clang_Location_isInSystemHeader(clang_getLocationForOffset(unit.get(), file, 0)) != 0;
}

// The include folder of a toolkit or a prefix is recognised by the several libraries beside it.
bool serves_several_libraries(const fs::path& include_folder) {
  std::set<std::string> names;
  for (const char* beside : {"../lib", "../lib64"}) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(include_folder / beside, absent)) {
      const std::string name = entry.path().filename();
      if (matches_any({"lib*.so*", "lib*.a"}, name)) names.insert(first_word(name));
    }
  }
  constexpr std::size_t several = 3;
  return include_folder.filename() == "include" && names.size() >= several;
}

}  // namespace

Ownership::Ownership(const Unit& unit, const Spec& spec, const IncludePath& path,
                     const Claims& claims)
    : unit_(unit), path_(path), is_shared_(serves_several_libraries(path.first())) {
  read(unit);
  our_stems_.push_back(lower(spec.api));
  our_words_.insert(first_word(spec.api));
  CXFile our_source = offset_of(clang_getRangeStart(clang_getCursorExtent(unit.root()))).file;
  const std::vector<Inclusion> named = inclusions_[our_source];
  for (const Inclusion& header : named) {
    const auto is_internal = [](const Inclusion& inner) {
      return inner.spelling.starts_with("bits/");
    };
    const bool is_libcs = std::ranges::any_of(inclusions_[header.file], is_internal) ||
                          (is_standard(header.spelling) && !contains(header.spelling, '/'));
    if (is_libcs && is_in_a_system_folder(unit, header.file))
      throw Error("{} is the C library's own header, which a binding cannot stand in for",
                  header.spelling);
    own_.insert(header.file);
    our_stems_.push_back(lower(path_of(header.file).stem()));
    if (has_functions(header.file)) our_words_.merge(std::set(first_words_.at(header.file)));
  }
  constexpr std::size_t shortest_telling_stem = 3;
  std::erase_if(our_stems_,
                [](const std::string& stem) { return stem.size() < shortest_telling_stem; });
  for (const Inclusion& header : named) follow(header.file, claims);
}

void Ownership::read(const Unit& unit) {
  std::set<CXFile> seen;
  for (const CXCursor cursor : declarations_among(unit.top_level())) {
    if (cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) == 0)
      first_words_[offset_of(clang_getCursorLocation(cursor)).file].insert(
          first_word(name_of(cursor)));
  }
  for (const CXCursor cursor : unit.top_level(CXCursor_InclusionDirective)) {
    CXFile home = offset_of(clang_getCursorLocation(cursor)).file;
    CXFile file = clang_getIncludedFile(cursor);
    const std::vector<Token> tokens = unit.tokens(cursor);
    inclusions_[home].push_back(
        {file, name_of(cursor), tokens.size() > 2 && tokens[2].text.starts_with('"')});
    if (seen.insert(file).second) inputs_.emplace_back(take(clang_getFileName(file)));
  }
}

void Ownership::follow(CXFile includer, const Claims& claims) {
  for (const Inclusion& inclusion : inclusions_[includer]) {
    const std::string name = path_.name_of(path_of(inclusion.file));
    const auto claim = [&](const Strings& globs) {
      return matches_any(globs, name) || matches_any(globs, inclusion.spelling);
    };
    if (own_.contains(inclusion.file) || claim(claims.foreign)) continue;
    if (!claim(claims.own) && !is_own(inclusion, includer)) continue;
    own_.insert(inclusion.file);
    own_files_.push_back(name);
    follow(inclusion.file, claims);
  }
}

bool Ownership::has_functions_like_ours(CXFile file) const {
  return has_functions(file) &&
         std::ranges::any_of(first_words_.at(file),
                             [&](const std::string& word) { return our_words_.contains(word); });
}

bool Ownership::includes_only_standard_headers(CXFile file) const {
  const auto found = inclusions_.find(file);
  return found == inclusions_.end() ||
         std::ranges::all_of(found->second, is_standard, &Inclusion::spelling);
}

bool Ownership::is_own(const Inclusion& inclusion, CXFile includer) const {
  const fs::path file = path_of(inclusion.file);
  const fs::path home = path_of(includer);
  const bool among_others =
      is_in_a_system_folder(unit_, inclusion.file) || (is_shared_ && is_under(file, path_.first()));
  const fs::path name = path_.name_of(file);
  const fs::path home_name = path_.name_of(home);
  const bool in_our_subfolder = name.has_parent_path() && *name.begin() != ".." &&
                                *name.begin() == *home_name.begin() && home_name.has_parent_path();
  // The library may have a time.h of its own, beside the includer.
  const bool is_beside =
      inclusion.quoted && file == (home.parent_path() / inclusion.spelling).lexically_normal();
  if (is_beside && (in_our_subfolder || !among_others)) return true;
  if (among_others && is_standard(inclusion.spelling)) return false;
  const std::string spelling = lower(inclusion.spelling);
  if (in_our_subfolder || std::ranges::any_of(our_stems_, [&](const std::string& stem) {
        return spelling.starts_with(stem);
      }))
    return true;
  const bool is_near = inclusion.quoted || (!among_others && is_under(file, home.parent_path()));
  if (!is_near || has_functions(inclusion.file))
    return is_near && has_functions_like_ours(inclusion.file);
  return inclusion.quoted || includes_only_standard_headers(inclusion.file);
}

}  // namespace gpushim::gen
