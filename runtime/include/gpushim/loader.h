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
  GPUSHIM_NOT_A_LIBRARY = 3,
  GPUSHIM_FUNCTION_MISSING = 4,
  GPUSHIM_OUT_OF_MEMORY = 5
} gpushim_cause;

/* Finds and opens the library, as any call would, and says whether there is one.
   It never initialises the driver. */
GPUSHIM_DETAIL_HIDDEN int gpushim_load(gpushim_library* library);

/* The file in use, or NULL while there is none. */
GPUSHIM_DETAIL_HIDDEN const char* gpushim_path(gpushim_library* library);

/* Why the library did not load or a call could not be made, and what to do; "" if nothing
   failed. A thread sees its own latest failure first. The text is never changed or freed. */
GPUSHIM_DETAIL_HIDDEN const char* gpushim_error(gpushim_library* library);

/* The cause of what gpushim_error describes. */
GPUSHIM_DETAIL_HIDDEN gpushim_cause gpushim_status(gpushim_library* library);

/* Names the one file or folder to load from; NULL or "" goes back to searching.
   Returns 0, and changes nothing, once a library is loaded. */
GPUSHIM_DETAIL_HIDDEN int gpushim_set_path(gpushim_library* library, const char* path);

/* Loads the library, and says whether a call to this exported symbol would reach it. */
GPUSHIM_DETAIL_HIDDEN int gpushim_has(gpushim_library* library, const char* symbol);

/* The same for a function as the source spells it, after the API's alias macros. */
#define GPUSHIM_HAS(library, function) gpushim_has(library, GPUSHIM_DETAIL_STRING(function))

#ifdef __cplusplus
}
#endif

#endif
