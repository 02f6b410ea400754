#include "cache.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <limits>
#include <random>
#include <vector>

#include "failure.hpp"

namespace gpushim::compute::detail {
namespace {

constexpr std::string_view entry_format = "gpushim program 1\n";
constexpr std::string_view entry_suffix = ".program";
constexpr std::size_t digest_size = 16;
constexpr std::uint64_t default_limit = std::uint64_t{256} << 20U;

fs::path default_folder() {
#if defined(_WIN32)
  fs::path base = path_from_utf8(environment_variable("LOCALAPPDATA"));
#elif defined(__APPLE__)
  fs::path base = fs::path(environment_variable("HOME")) / "Library/Caches";
#else
  fs::path base = environment_variable("XDG_CACHE_HOME");
  if (!base.is_absolute()) base = fs::path(environment_variable("HOME")) / ".cache";
#endif
  return base.is_absolute() ? base / "gpushim" / "programs" : fs::path();
}

std::uint64_t size_limit() {
  const std::string text = environment_variable("GPUSHIM_PROGRAM_CACHE_LIMIT");
  if (text.empty()) return default_limit;
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string unit = lower_case(end);
  const std::size_t shift = unit == "k" ? 10 : unit == "m" ? 20 : unit == "g" ? 30 : 0;
  if (error != std::errc() || (shift == 0 && !unit.empty()) ||
      number > std::numeric_limits<std::uint64_t>::max() >> shift) {
    throw_misuse({"GPUSHIM_PROGRAM_CACHE_LIMIT=", text,
                  " is not a size; give a whole number of bytes, or one with K, M or G"});
  }
  return number << shift;
}

std::string encode(const std::string& key, const Compiled& compiled) {
  std::string body;
  for (const std::string* field : {&key, &compiled.log, &compiled.code, &compiled.lowered_names}) {
    if (field == &compiled.lowered_names && field->empty()) break;
    body += std::to_string(field->size()) + '\n' + *field;
  }
  return join({entry_format, digest(body), "\n", body});
}

std::optional<Compiled> decode(std::string_view entry, const std::string& key) {
  const std::size_t header = entry_format.size() + digest_size + 1;
  if (entry.size() < header) return std::nullopt;
  std::string_view body = entry.substr(header);
  if (entry.substr(0, header) != join({entry_format, digest(body), "\n"})) return std::nullopt;
  std::array<std::string_view, 4> fields;
  for (std::string_view& field : fields) {
    if (&field == &fields.back() && body.empty()) break;  // The last field is optional.
    std::size_t size = 0;
    const char* end = std::from_chars(body.data(), body.data() + body.size(), size).ptr;
    const auto start = static_cast<std::size_t>(end - body.data()) + 1;
    if (start > body.size() || size > body.size() - start) return std::nullopt;
    field = body.substr(start, size);
    body.remove_prefix(start + size);
  }
  if (fields[0] != key) return std::nullopt;
  return Compiled{std::string(fields[2]), std::string(fields[1]), std::string(fields[3])};
}

// Whether the file is an entry, or a temporary file that a killed process left. The folder may also
// hold the user's own files.
bool is_cache_file(const fs::path& file) {
  const std::string name = utf8_of(file.filename());
  return name.find_first_not_of("0123456789abcdef") == digest_size &&
         name.compare(digest_size, entry_suffix.size(), entry_suffix) == 0;
}

// Entries are code that will be run, so only the owner gets access to a new folder.
void make_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
}

}  // namespace

std::string digest(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  std::string text(digest_size, '0');
  for (std::size_t digit = digest_size; digit-- > 0; hash >>= 4U) {
    text[digit] = "0123456789abcdef"[hash & 15U];
  }
  return text;
}

std::optional<Cache> Cache::from_environment() {
  const std::string setting = environment_variable("GPUSHIM_PROGRAM_CACHE");
  if (setting == "0") return std::nullopt;
  const fs::path folder =
      setting.empty() || setting == "1" ? default_folder() : path_from_utf8(setting);
  if (folder.empty()) return std::nullopt;
  return Cache(folder, size_limit());
}

fs::path Cache::file_of(const std::string& key) const {
  return folder_ / join({digest(key), entry_suffix});
}

std::optional<Compiled> Cache::find(const std::string& key) const {
  const fs::path file = file_of(key);
  std::error_code error;
  if (fs::file_size(file, error) > limit_) return std::nullopt;
  std::optional<Compiled> compiled = decode(read_file(file).value_or(""), key);
  if (compiled) fs::last_write_time(file, fs::file_time_type::clock::now(), error);
  return compiled;
}

void Cache::store(const std::string& key, const Compiled& compiled) const {
  ignoring_failure([&] {
    const std::string entry = encode(key, compiled);
    if (entry.size() > limit_) return;
    make_folder(folder_);
    std::random_device random;
    const fs::path file = file_of(key);
    const fs::path temporary = fs::path(file) += join({".", random(), "-", random()});
    std::ofstream stream(temporary, std::ios::binary);
    stream << entry;
    stream.close();
    // There is no fsync, because an entry that a power cut damages will fail its digest check.
    std::error_code error;
    if (stream) fs::rename(temporary, file, error);
    if (!stream || error) fs::remove(temporary, error);
    evict();
  });
}

// Removes the least recently used entries until the cache is within its limit.
void Cache::evict() const {
  struct File {
    fs::file_time_type used;
    std::uint64_t size;
    fs::path path;
  };
  std::vector<File> files;
  std::uint64_t total = 0;
  for (const fs::directory_entry& item : fs::directory_iterator(folder_)) {
    // Another process may be evicting too.
    std::error_code error;
    if (!is_cache_file(item.path())) continue;
    const std::uint64_t size = item.file_size(error);
    if (error) continue;
    files.push_back({item.last_write_time(error), size, item.path()});
    total += size;
  }
  std::sort(files.begin(), files.end(),
            [](const File& left, const File& right) { return left.used < right.used; });
  for (const File& file : files) {
    if (total <= limit_) break;
    std::error_code error;
    fs::remove(file.path, error);
    total -= file.size;
  }
}

}  // namespace gpushim::compute::detail
