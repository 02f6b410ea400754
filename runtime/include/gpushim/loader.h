/* The loader's functions, common to all bindings. Each is safe to call from any thread. */
#ifndef GPUSHIM_LOADER_H
#define GPUSHIM_LOADER_H

#include "detail/compiler.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One binding's library, as gpushim_lib_cuda() and its like return it. */
typedef struct gpushim_library gpushim_library;

typedef enum gpushim_cause {
  GPUSHIM_OK = 0,
  GPUSHIM_NOT_TRIED = 1,
  GPUSHIM_NOT_INSTALLED = 2,
  GPUSHIM_DEPENDENCY_MISSING = 3,
  GPUSHIM_WRONG_ARCHITECTURE = 4,
  GPUSHIM_NOT_A_LIBRARY = 5, /* Or a damaged one, or another API's. */
  GPUSHIM_STUB = 6,
  GPUSHIM_WRONG_MAJOR = 7,
  GPUSHIM_DISABLED = 8,
  GPUSHIM_FUNCTION_MISSING = 9,
  GPUSHIM_FUNCTION_REFUSED = 10,   /* Its ABI differs in the library's major. */
  GPUSHIM_FORKED = 11,             /* The process forked while another thread was loading. */
  GPUSHIM_OUT_OF_MEMORY = 12,      /* Or of address space. The next call searches again. */
  GPUSHIM_OUT_OF_DESCRIPTORS = 13, /* The next call searches again. */
  GPUSHIM_REFUSED_BY_SYSTEM = 14,  /* The system's loader would not load it, and said why. */
  GPUSHIM_STATIC_PROGRAM = 15
} gpushim_cause;

typedef struct gpushim_version_number {
  int major;
  int minor;
} gpushim_version_number;

/* Gives a symbol's address, or NULL. Any thread may call it. */
typedef void* (*gpushim_resolver)(const char* symbol, void* context);

/* Hears of each call that cannot be made, on the caller's thread. The strings stay valid. */
typedef void (*gpushim_failure_handler)(gpushim_library* library, const char* symbol,
                                        const char* reason, void* context);

/* Finds and opens the library, as any call would, and says whether there is one.
   It never initialises the driver. */
GPUSHIM_DETAIL_PUBLIC int gpushim_load(gpushim_library* library);

/* The file in use, or NULL while there is none. On Windows, paths are UTF-8. */
GPUSHIM_DETAIL_PUBLIC const char* gpushim_path(gpushim_library* library);

/* Why the library did not load or a call could not be made, and what to do; "" if nothing
   failed. A thread sees its own latest failure first. The text is never changed or freed. */
GPUSHIM_DETAIL_PUBLIC const char* gpushim_error(gpushim_library* library);

/* The cause of what gpushim_error describes. */
GPUSHIM_DETAIL_PUBLIC gpushim_cause gpushim_status(gpushim_library* library);

/* The version of the library in use; 0.0 while there is none, or if it does not tell. */
GPUSHIM_DETAIL_PUBLIC gpushim_version_number gpushim_version(gpushim_library* library);

/* Each of the next five returns 0, and changes nothing, once a library is loaded, or once
   compiled kernels have failed to register. After any other failed search, each lets the next call
   search again. Of the first three, the latest stands. */

/* Names the one file or folder to load from; NULL or "" goes back to searching. A relative path,
   here or in gpushim_add_folder, starts at the working directory of this moment. */
GPUSHIM_DETAIL_PUBLIC int gpushim_set_path(gpushim_library* library, const char* path);

/* Uses a library that the program has opened, and may then close. Returns 0 too if it fails the
   checks that any other library must pass. */
GPUSHIM_DETAIL_PUBLIC int gpushim_use_handle(gpushim_library* library, void* handle);

/* Takes every symbol from the resolver, which answers for their ABI. */
GPUSHIM_DETAIL_PUBLIC int gpushim_set_resolver(gpushim_library* library, gpushim_resolver resolver,
                                               void* context);

/* Adds a folder to search before the system's. */
GPUSHIM_DETAIL_PUBLIC int gpushim_add_folder(gpushim_library* library, const char* folder);

/* Also accepts a major newer than any that the binding knows, with no check of its ABI. */
GPUSHIM_DETAIL_PUBLIC int gpushim_allow_major(gpushim_library* library, int major);

/* Works at any time; NULL takes the handler away. The handler may exit, longjmp or throw. If it
   returns, the call is tried once more, and then gives its failure value. A function that has a
   result and no such value prints the reason and aborts. */
GPUSHIM_DETAIL_PUBLIC int gpushim_set_failure_handler(gpushim_library* library,
                                                      gpushim_failure_handler handler,
                                                      void* context);

/* Loads the library, and says whether a call to this exported symbol would reach it. */
GPUSHIM_DETAIL_PUBLIC int gpushim_has(gpushim_library* library, const char* symbol);

/* The same for a function as the source spells it, after the API's alias macros. */
#define GPUSHIM_HAS(library, function) gpushim_has(library, GPUSHIM_DETAIL_STRING(function))

#ifdef __cplusplus
}
#endif

#endif
