#include "scan/source_map.hpp"

#include <limits>
#include <span>

#include "scan/omissions.hpp"

namespace gpushim::gen {
namespace {

// The macros that must be undefined for this #if to be entered.
Strings macros_required_undefined(Strings words) {
  if (words.front() == "ifndef") return {words.begin() + 1, words.end()};
  if (contains(words, "||")) return {};
  std::erase(words, "(");
  Strings macros;
  for (std::size_t index = 2; index < words.size(); ++index) {
    if (words[index - 2] == "!" && words[index - 1] == "defined") macros.push_back(words[index]);
  }
  return macros;
}

}  // namespace

SourceMap::SourceMap(const Unit& unit, const Spec& spec, const IncludePath& path)
    : unit_(unit), spec_(spec), path_(path) {
  clang_getInclusions(
      unit.get(),
      [](CXFile file, CXSourceLocation* stack, unsigned depth, CXClientData map) {
        std::vector<FileOffset> includers;
        for (const CXSourceLocation location : std::span(stack, depth)) {
          includers.insert(includers.begin(), offset_of(location));
        }
        static_cast<SourceMap*>(map)->add_file(file, includers);
      },
      this);
}

std::string SourceMap::name_of(CXFile file) const {
  const std::string name = path_.name_of(take(clang_getFileName(file)));
  const auto names_it = [&](const Header& header) {
    return contains(header.files, literal_glob(name));
  };
  return !name.starts_with("../") || std::ranges::any_of(spec_.headers, names_it) ? name : "";
}

void SourceMap::add_file(CXFile handle, const std::vector<FileOffset>& includers) {
  File file;
  file.name = name_of(handle);
  if (files_.contains(handle) || file.name.empty() || spec_.header_of(file.name) == nullptr ||
      rule_for_whole_file(spec_, file.name) != nullptr) {
    return;
  }
  for (const FileOffset& includer : includers) {
    file.order.push_back(includer.offset);
    if (const auto outer = files_.find(includer.file); outer != files_.end()) {
      file.outer_guard = outer->second.guard_at(includer.offset);
    }
  }
  if (const auto marker = spec_.guards.find(file.name); marker != spec_.guards.end()) {
    file.regions.push_back({marker->second, 0, std::numeric_limits<unsigned>::max()});
  }
  read_directives(handle, file);
  std::ranges::sort(file.regions, {}, &Region::begin);
  for (const Region& region : file.regions) {
    guards_.insert({region.guard, {file.name, file.guard_at(region.begin)}});
  }
  files_[handle] = file;
}

struct SourceMap::Open {
  Strings candidates;
  Region region;
  bool tests_cxx = false;
};

void SourceMap::note_definition(const Directive& directive, const std::string& file,
                                std::vector<Open>& open) {
  if (directive.words.size() < 2) return;
  const std::string& macro = directive.words[1];
  const auto tester = std::ranges::find_if(
      open, [&](const Open& branch) { return contains(branch.candidates, macro); });
  // A skipped definition counts too, if it only gives the macro a default.
  if (directive.active || tester != open.end())
    definitions_[{directive.words.begin() + 1, directive.words.end()}].insert(file);
  if (directive.active && tester != open.end() && tester->region.guard.empty())
    tester->region.guard = macro;
}

void SourceMap::note_test(const Strings& words, const std::string& file) {
  for (std::size_t index = 1; index < words.size(); ++index) {
    if (!is_identifier(words[index]) || words[index] == "defined") continue;
    Switch& tested = tested_.try_emplace(words[index], Switch{file, {"1"}}).first->second;
    // In `X == 64` and `X - 0 >= 2`, the number follows the comparison.
    for (std::size_t at = index + 1; at + 1 < words.size() && !is_identifier(words[at]); ++at) {
      if (!contains(Strings{"==", ">=", "<", "!="}, words[at])) continue;
      if (matches_any({"[0-9]*"}, words[at + 1])) tested.values.insert(words[at + 1]);
      break;
    }
  }
}

// A guard is the first branch of an #if that needs a macro undefined, and then defines it.
void SourceMap::read_directives(CXFile handle, File& file) {
  std::vector<Open> open;
  for (const Directive& directive : unit_.directives(handle)) {
    if (directive.words.empty()) continue;
    const std::string& verb = directive.words.front();
    const std::string subject = directive.words.size() > 1 ? directive.words[1] : "";
    const bool tests_cxx = contains(directive.words, "__cplusplus");
    has_macros_for_cxx_ |= verb == "define" && std::ranges::any_of(open, &Open::tests_cxx);
    if (verb.starts_with("if") || verb.starts_with("elif")) note_test(directive.words, file.name);
    if (verb.starts_with("if")) {
      open.push_back(
          {macros_required_undefined(directive.words), {"", directive.offset + 1, 0}, tests_cxx});
    } else if ((verb.starts_with("el") || verb == "endif") && !open.empty()) {
      open.back().region.end = directive.offset;
      if (!open.back().region.guard.empty()) file.regions.push_back(open.back().region);
      open.back() = {{}, {}, open.back().tests_cxx || tests_cxx};
      if (verb == "endif") open.pop_back();
    } else if (verb == "define") {
      note_definition(directive, file.name, open);
    } else if (verb == "undef" && directive.active) {
      Order& last = last_undefined_[subject];
      last = std::max(last, file.order_at(directive.offset));
    }
  }
}

std::optional<Place> SourceMap::place_of(CXCursor cursor) const {
  const FileOffset at = offset_of(clang_getCursorLocation(cursor));
  const auto found = files_.find(at.file);
  if (found == files_.end()) return std::nullopt;
  const File& file = found->second;
  return Place{file.name, file.guard_at(at.offset), file.order_at(at.offset), at.line};
}

bool SourceMap::is_undefined_after(const std::string& macro, const Order& order) const {
  const auto found = last_undefined_.find(macro);
  return found != last_undefined_.end() && order < found->second;
}

std::set<std::string> SourceMap::files_that_define(const Strings& words) const {
  const auto found = definitions_.find(words);
  return found != definitions_.end() ? found->second : std::set<std::string>{};
}

std::string SourceMap::File::guard_at(unsigned offset) const {
  std::string guard = outer_guard;
  for (const Region& region : regions) {
    if (region.begin < offset && offset < region.end) guard = region.guard;
  }
  return guard;
}

Order SourceMap::File::order_at(unsigned offset) const {
  Order path = order;
  path.push_back(offset);
  return path;
}

}  // namespace gpushim::gen
