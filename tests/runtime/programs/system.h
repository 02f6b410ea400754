/* What the test programs need from the operating system, under POSIX's names. */
#ifndef SYSTEM_H
#define SYSTEM_H

#ifdef _WIN32
#include <direct.h>
#include <stdlib.h>
#include <windows.h>

enum { RTLD_NOW = 1, RTLD_GLOBAL = 2, RTLD_NOLOAD = 4 };

static inline void* dlopen(const char* path, int flags) {
  wchar_t wide[MAX_PATH];
  MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, MAX_PATH);
  return (flags & RTLD_NOLOAD) != 0 ? GetModuleHandleW(wide) : LoadLibraryW(wide);
}

static inline void* dlsym(void* handle, const char* symbol) {
  const FARPROC function = GetProcAddress((HMODULE)handle, symbol);
  void* address = NULL;
  memcpy(&address, &function, sizeof address);
  return address;
}

static inline void dlclose(void* handle) { FreeLibrary((HMODULE)handle); }
static inline int is_set_uid(void) { return 0; }

#define EXPORTED __declspec(dllexport)

#else
#include <dlfcn.h>
#include <unistd.h>

static inline int is_set_uid(void) { return getuid() != geteuid() ? 1 : 0; }

#define EXPORTED
#endif

#endif
