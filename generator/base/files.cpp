#include "base/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <cerrno>
#include <climits>
#include <cstring>
#include <fstream>
#include <new>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace gpushim::gen {
namespace {

namespace fs = std::filesystem;

bool is_generated(const fs::path& path) {
  std::string head(PATH_MAX, '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
  // A depfile cannot carry the mark, because not every build tool accepts comments in one.
  const bool is_a_rule = path.extension() == ".d" && head.find(": \\\n") < head.find('\n');
  return is_a_rule || head.find(generated_mark) < head.find('\n');
}

bool is_a_binding(const fs::path& folder) { return fs::exists(folder / "binding.cmake"); }

// Finds the generated files that this run no longer writes. JSON files, depfiles and the bindings
// in subfolders are never stale, because other commands may have written them.
void find_stale(const fs::path& folder, const Files& files, std::vector<fs::path>& stale) {
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    if (entry->is_directory() && is_a_binding(*entry)) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && entry->path().extension() != ".json" &&
               entry->path().extension() != ".d" &&
               !files.contains(entry->path().lexically_relative(folder).generic_string()) &&
               is_generated(*entry)) {
      stale.push_back(*entry);
    }
  }
}

// Writes each file under a temporary name beside its target. commit() renames them all; without it,
// the destructor removes them.
class Staging {
 public:
  Staging() = default;
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  ~Staging() {
    std::error_code ignored;
    for (const fs::path& target : targets_) fs::remove(temporary(target), ignored);
    while (!new_folders_.empty()) {
      fs::remove(new_folders_.back(), ignored);  // This leaves a folder that is not empty.
      new_folders_.pop_back();
    }
    for (const int descriptor : locks_) close(descriptor);
    std::set_new_handler(new_handler_);
  }

  // Waits until no other run is writing to the folders. Every run locks in the same order, so that
  // two cannot wait for each other.
  void lock(const std::vector<fs::path>& folders) {
    std::set<fs::path> sorted;
    for (const fs::path& folder : folders) {
      make_folder(folder);
      sorted.insert(fs::weakly_canonical(fs::current_path() / folder / "file").parent_path());
    }
    for (const fs::path& folder : sorted) {
      // The run that we waited for may have failed, and removed the folder that it had made.
      while (!lock_if_still_there(folder)) make_folder(folder);
    }
  }

  void add(const fs::path& target, const std::string& text) {
    make_folder(target.parent_path());
    targets_.push_back(target);
    std::ofstream stream(temporary(target), std::ios::binary);
    stream << text;
    stream.close();
    if (!stream) throw Error("cannot write {}: {}", target.string(), std::strerror(errno));
  }

  void commit() const {
    for (const fs::path& target : targets_) fs::rename(temporary(target), target);
  }

 private:
  static fs::path temporary(const fs::path& target) {
    return fmt::format("{}.{}.new", target.string(), getpid());
  }

  // A folder that cannot be locked, as on some network file systems, is written without a lock.
  bool lock_if_still_there(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return errno != ENOENT;
    locks_.push_back(descriptor);
    return flock(descriptor, LOCK_EX) != 0 || fs::is_directory(folder);
  }

  void make_folder(const fs::path& folder) {
    if (folder.empty() || fs::is_directory(folder)) return;
    make_folder(folder.parent_path());
    std::error_code error;
    fs::create_directory(folder, error);
    if (error) throw Error("cannot make the folder {}: {}", folder.string(), error.message());
    new_folders_.push_back(folder);
  }

  std::vector<fs::path> targets_;
  std::vector<fs::path> new_folders_;
  std::vector<int> locks_;
  // Running out of memory must throw here, and not end the process, for the destructor to clean up.
  std::new_handler new_handler_ = std::set_new_handler(nullptr);
};

void write_changed(const Files& files, Staging& staging) {
  for (const auto& [name, text] : files) {
    const fs::path target = name;
    if (fs::exists(target)) {
      // An unchanged file keeps its timestamp, so that nothing is rebuilt.
      if (fs::is_regular_file(target) && fs::file_size(target) == text.size() &&
          read_file(target, text.size()) == text) {
        continue;
      }
      if (!is_generated(target)) {
        throw Error("{} was not written by gpushim-gen; move it, or name another output",
                    target.string());
      }
    }
    staging.add(target, text);
  }
  staging.commit();
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t limit) {
  if (fs::is_directory(path)) throw Error("cannot read {}: it is a folder", path.string());
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw Error("cannot read {}: {}", path.string(), std::strerror(errno));
  std::string text;
  std::vector<char> piece(std::size_t{1} << 16U);
  while (stream.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    text.append(piece.data(), static_cast<std::size_t>(stream.gcount()));
    if (text.size() > limit)
      throw Error("{} is larger than the limit of {} MiB", path.string(), limit / mebibyte);
  }
  if (stream.bad()) throw Error("cannot read {}: {}", path.string(), std::strerror(errno));
  return text;
}

std::string read_text(const fs::path& path) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string text = read_file(path, mebibyte);
  if (contains(text, '\0'))
    throw Error("{} is UTF-16, or not text; save it as UTF-8", path.string());
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return as_utf8(replace_all(replace_all(std::move(text), "\r\n", "\n"), "\r", "\n"));
}

void write_files(const Files& files) {
  Staging staging;
  std::vector<fs::path> folders;
  for (const auto& file : files) folders.push_back(fs::path(file.first).parent_path());
  staging.lock(folders);
  write_changed(files, staging);
}

void write_bindings(const std::map<std::string, Files>& folders, Files others) {
  Staging staging;
  std::vector<fs::path> paths;
  paths.reserve(folders.size());
  for (const auto& folder : folders) paths.emplace_back(folder.first);
  staging.lock(paths);
  Files all = std::move(others);
  std::vector<fs::path> stale;
  for (const auto& [folder, files] : folders) {
    for (const auto& [name, text] : files) all[fs::path(folder) / name] = text;
    if (is_a_binding(folder)) find_stale(folder, files, stale);
  }
  write_changed(all, staging);
  for (const fs::path& path : stale) fs::remove(path);
}

}  // namespace gpushim::gen
