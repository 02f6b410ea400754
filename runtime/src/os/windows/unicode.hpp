// Windows's own header, and conversions between its UTF-16 and the runtime's UTF-8.
#pragma once
#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "../os.hpp"

namespace gpushim::detail::os {

// Each is empty if memory has run out.
const wchar_t* wide(Arena& arena, const char* text);
const char* narrow(Arena& arena, const wchar_t* text);

// The absolute path for a system call, with the prefix that one past MAX_PATH needs.
const wchar_t* system_path(Arena& arena, const char* path);

}  // namespace gpushim::detail::os
#endif
