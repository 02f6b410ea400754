#include "environment.hpp"

#include <cstdlib>
#include <fstream>

#ifndef _WIN32
#include <unistd.h>
#endif

#include "failure.hpp"

namespace gpushim::compute::detail {

std::string environment_variable(const char* name) {
#if defined(_WIN32)
  const wchar_t* value = _wgetenv(fs::path(name).c_str());
  return value != nullptr ? utf8_of(value) : "";
#else
#ifdef __linux__
  const char* value = secure_getenv(name);
#else
  const char* value = issetugid() != 0 ? nullptr : std::getenv(name);
#endif
  return value != nullptr ? value : "";
#endif
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.substr(0, mark.size()) == mark ? mark.size() : 0);
}

fs::path path_from_utf8(const std::string& text) {
#if !defined(_WIN32)
  return text;
#elif defined(__cpp_lib_char8_t)
  return std::u8string(text.begin(), text.end());
#else
  return fs::u8path(text);
#endif
}

std::string utf8_of(const fs::path& path) {
#ifdef _WIN32
  const auto text = path.u8string();
  return {text.begin(), text.end()};
#else
  return path.native();
#endif
}

std::optional<std::string> read_file(const fs::path& file) {
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return std::nullopt;
  std::ifstream stream(file, std::ios::binary | std::ios::ate);
  const std::streamoff size = stream.tellg();
  if (size < 0) return std::nullopt;
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!stream.seekg(0).read(bytes.data(), size)) return std::nullopt;
  return bytes;
}

std::string file_identity(const char* path) {
  if (path == nullptr) return "";
  std::error_code error;
  const fs::path file = fs::canonical(path_from_utf8(path), error);
  const auto changed = fs::last_write_time(file, error).time_since_epoch().count();
  return join({utf8_of(file), " ", fs::file_size(file, error), " ", std::int64_t(changed)});
}

}  // namespace gpushim::compute::detail
