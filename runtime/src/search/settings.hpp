// What a program has told the search, through gpushim_set_path and its like.
#pragma once

#include <gpushim/loader.h>

#include "../support/vector.hpp"

namespace gpushim::detail {

// One call of such a function. The distinct ones form a list, newest first.
struct Setting {
  enum class Kind { path, handle, resolver, folder, major };

  const Setting* earlier = nullptr;
  Kind kind = Kind::path;
  const char* text = "";  // The path, the handle's path, the folder or the major.
  gpushim_resolver resolver = nullptr;
  void* context = nullptr;
  Arena memory;
};

// A library's settings at one moment.
struct Settings {
  const Setting* all = nullptr;
  const Setting* source = nullptr;  // The latest path, handle or resolver.

  bool operator==(const Settings& other) const {
    return all == other.all && source == other.source;
  }
};

// The texts of the settings of one kind, oldest first.
inline Strings texts_of(Arena& arena, Settings settings, Setting::Kind kind) {
  Strings newest_first(arena);
  for (const Setting* setting = settings.all; setting != nullptr; setting = setting->earlier) {
    if (setting->kind == kind) newest_first.add(setting->text);
  }
  Strings texts(arena);
  for (const char** text = newest_first.end(); text != newest_first.begin();) texts.add(*--text);
  return texts;
}

}  // namespace gpushim::detail
