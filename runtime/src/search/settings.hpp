// What a program has told the search, through gpushim_set_path and its like.
#pragma once

#include <gpushim/loader.h>

#include "../support/vector.hpp"

namespace gpushim::detail {

// One call of such a function. They form a list, newest first.
struct Setting {
  enum class Kind { path, handle, resolver, folder, major };

  const Setting* earlier = nullptr;
  Kind kind = Kind::path;
  const char* text = "";  // The path, the handle's path, the folder or the major.
  gpushim_resolver resolver = nullptr;
  void* context = nullptr;
  Arena memory;
};

// The texts of the settings of one kind, oldest first.
inline Strings texts_of(Arena& arena, const Setting* settings, Setting::Kind kind) {
  Strings newest_first(arena);
  for (; settings != nullptr; settings = settings->earlier) {
    if (settings->kind == kind) newest_first.add(settings->text);
  }
  Strings texts(arena);
  for (const char** text = newest_first.end(); text != newest_first.begin();) texts.add(*--text);
  return texts;
}

}  // namespace gpushim::detail
