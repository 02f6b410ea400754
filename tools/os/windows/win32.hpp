// Windows's own header, and what the sources that call it share.
#pragma once
#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <memory>

#include "../os.hpp"

namespace gpushim::tool::os {

std::wstring wide(const std::string& text);
std::string narrow(const std::wstring& text);

// The system's words for a code of GetLastError, with no full stop.
std::string error_text(DWORD code);

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

// Null for either of the values with which Windows reports a failure.
inline Handle own(HANDLE handle) {
  return Handle(handle != INVALID_HANDLE_VALUE ? handle : nullptr);
}

// Each is NAME=value.
std::vector<std::wstring> environment();

// In capitals, because Windows ignores the case of a variable's name.
std::string name_of_setting(const std::wstring& setting);

// The entries of PATH, without their quotes. None is empty.
Words path_folders();

// The process is killed when the result is closed, even by the death of this one. The processes
// that it starts live on, as they would elsewhere.
Handle tie_to_this_process(HANDLE process);

}  // namespace gpushim::tool::os
#endif
