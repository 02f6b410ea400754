#ifdef _WIN32
#include "unicode.hpp"

namespace gpushim::detail::os {

const wchar_t* wide(Arena& arena, const char* text) {
  const std::size_t size = std::strlen(text) + 1;
  auto* converted = arena.allocate<wchar_t>(size);
  if (converted == nullptr) return L"";
  MultiByteToWideChar(CP_UTF8, 0, text, -1, converted, static_cast<int>(size));
  return converted;
}

const char* narrow(Arena& arena, const wchar_t* text) {
  const int size =
      text != nullptr ? WideCharToMultiByte(CP_UTF8, 0, text, -1, nullptr, 0, nullptr, nullptr) : 0;
  char* converted = size != 0 ? arena.allocate<char>(static_cast<std::size_t>(size)) : nullptr;
  if (converted == nullptr) return "";
  WideCharToMultiByte(CP_UTF8, 0, text, -1, converted, size, nullptr, nullptr);
  return converted;
}

const wchar_t* system_path(Arena& arena, const char* path) {
  const char* full = real_path(arena, path);
  if (std::strlen(full) < MAX_PATH || starts_with(full, R"(\\?\)")) return wide(arena, full);
  const char* share = after_prefix(full, R"(\\)");
  return wide(arena, share != nullptr ? arena.format(R"(\\?\UNC\%s)", share)
                                      : arena.format(R"(\\?\%s)", full));
}

}  // namespace gpushim::detail::os
#endif
