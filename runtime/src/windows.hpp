// Windows's own header, and text in its encoding. Ours is UTF-8.
#pragma once
#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "text.hpp"

namespace gpushim::detail::os {

// Room for that many UTF-16 units, or null.
wchar_t* wide_buffer(Arena& arena, std::size_t length);

// Each is empty if memory has run out.
const wchar_t* wide(Arena& arena, const char* text);
const char* narrow(Arena& arena, const wchar_t* text);

// Absolute, and in the form that may be longer than MAX_PATH if it is.
const wchar_t* system_path(Arena& arena, const char* path);

}  // namespace gpushim::detail::os
#endif
