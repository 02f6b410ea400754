#include "candidate_check.hpp"

#include "../report/wrong_major.hpp"
#include "../support/paths.hpp"
#include "../support/version.hpp"
#include "companion.hpp"
#include "major_versions.hpp"
#include "symbols.hpp"

namespace gpushim::detail {
namespace {

// The loader gives the program's own module an empty path.
const char* display_name(const char* path) { return *path != '\0' ? path : "the program itself"; }

// Only for a file that the loader refuses at its header, and that is therefore safe to open.
const char* loaders_complaint(Arena& arena, const char* path) {
  const os::OpenResult opened = os::open_library(arena, path);
  if (opened.handle != nullptr) os::close_library(opened.handle);
  const char* words = after_prefix(opened.error, arena.format("%s: ", path));
  return words != nullptr ? words : opened.error;
}

}  // namespace

CandidateCheck::CandidateCheck(Arena& arena, const Description& description,
                               const Setting* settings)
    : arena_(arena),
      description_(description),
      versions_(accepted_versions(arena, description, settings)),
      rejections_(arena),
      rejected_files_(arena) {
  outcome_.settings = settings;
}

bool CandidateCheck::try_file(const char* path, const char* how) {
  if (check_file(path) != Verdict::usable) return false;
  const os::OpenResult opened = os::open_library(arena_, path);
  if (opened.handle != nullptr) return try_handle(opened.handle, how);
  reject(path, GPUSHIM_DEPENDENCY_MISSING,
         arena_.format("something that it needs is missing (%s)", opened.error));
  return false;
}

bool CandidateCheck::try_handle(void* handle, const char* how) {
  const auto [soname, path] = os::describe_library(arena_, handle);
  const bool has_majors = description_.has_majors();
  const char* version = has_majors ? version_of_library(arena_, description_, path, soname) : "";
  const SymbolSource source{handle, nullptr, other_major_of(description_, version)};
  if ((has_majors && !check_major(path, version)) || !try_source(source, path, how)) {
    // A library that is left open is what every later dlopen of its soname would get.
    os::close_library(handle);
    return false;
  }
  if (has_majors && outcome_.version.major == 0)
    outcome_.version = parse_version(version_of_file(arena_, description_, path));
  open_companion(arena_, description_.paths, path, outcome_.version);
  return true;
}

bool CandidateCheck::try_resolver(const Setting& resolver, const char* how) {
  return try_source({nullptr, &resolver}, "the program's resolver", how);
}

CandidateCheck::Verdict CandidateCheck::check_file(const char* path) {
  const os::FileInfo file = os::inspect(arena_, path);
  if (file.kind == os::FileKind::absent) return Verdict::absent;
  if (!rejected_files_.empty() && contains(rejected_files_, os::real_path(arena_, path)))
    return Verdict::rejected;
  if (file.kind != os::FileKind::library) {
    reject_file(path, file);
    return Verdict::rejected;
  }
  if (!description_.has_majors()) return Verdict::usable;
  const char* version = version_of_library(arena_, description_, path, file.soname);
  return check_major(path, version) ? Verdict::usable : Verdict::rejected;
}

void CandidateCheck::reject(const char* candidate, gpushim_cause cause, const char* reason) {
  log(candidate, reason, "");
  record(candidate, cause, reason);
}

void CandidateCheck::resume(const Outcome& failed) {
  for (const auto [candidate, reason] : failed.rejections) record(candidate, failed.cause, reason);
}

Outcome CandidateCheck::outcome() const {
  Outcome outcome = outcome_;
  outcome.rejections = rejections_.span();
  return outcome;
}

void CandidateCheck::record(const char* candidate, gpushim_cause cause, const char* reason) {
  if (outcome_.cause == GPUSHIM_NOT_INSTALLED) outcome_.cause = cause;
  for (const Rejection& earlier : rejections_) {
    if (equal(earlier.candidate, candidate)) return;
  }
  rejections_.add({display_name(candidate), reason});
  if (!is_bare_name(candidate)) rejected_files_.add(os::real_path(arena_, candidate));
}

void CandidateCheck::reject_file(const char* path, const os::FileInfo& file) {
  switch (file.kind) {
    case os::FileKind::wrong_architecture:
      return reject(
          path, GPUSHIM_WRONG_ARCHITECTURE,
          arena_.format("built for another architecture (%s)", loaders_complaint(arena_, path)));
    case os::FileKind::not_a_library:
      return reject(path, GPUSHIM_NOT_A_LIBRARY,
                    arena_.format("not a library (%s)", loaders_complaint(arena_, path)));
    case os::FileKind::truncated:
      return reject(path, GPUSHIM_NOT_A_LIBRARY, "not a whole library: the file is cut short");
    case os::FileKind::unreadable:
      return reject(path, GPUSHIM_NOT_A_LIBRARY,
                    arena_.format("not a library: %s", std::strerror(file.error)));
    default:
      return reject(path, GPUSHIM_NOT_A_LIBRARY, "not a library: not a regular file");
  }
}

bool CandidateCheck::check_major(const char* path, const char* version) {
  if (find_major(versions_, version) != nullptr) return true;
  reject(path, GPUSHIM_WRONG_MAJOR, wrong_major_message(arena_, description_, version));
  return false;
}

bool CandidateCheck::try_source(const SymbolSource& source, const char* path, const char* how) {
  for (const char* symbol : description_.basic_symbols) {
    if (find_export(description_, source, symbol) != nullptr) continue;
    reject(path, GPUSHIM_NOT_A_LIBRARY, arena_.format("another library, without %s", symbol));
    return false;
  }
  gpushim_version_number version{};
  void* query = description_.ask_version != nullptr
                    ? find_function(description_, source, description_.version_symbol)
                    : nullptr;
  if (query != nullptr && !description_.ask_version(query, version)) {
    reject(path, GPUSHIM_STUB, "the toolkit's stub, which is only for linking");
    return false;
  }
  outcome_.cause = GPUSHIM_OK;
  outcome_.source = source;
  outcome_.path = display_name(path);
  outcome_.how = how;
  outcome_.version = version;
  log(path, "accepted, found by ", how);
  return true;
}

void CandidateCheck::log(const char* candidate, const char* verdict, const char* detail) {
  const char* wanted = os::variable("GPUSHIM_DEBUG");
  if (wanted == nullptr || equal(wanted, "0")) return;
  os::print_error(
      arena_.format("gpushim: %s: %s: %s%s\n", description_.binding, candidate, verdict, detail));
}

}  // namespace gpushim::detail
