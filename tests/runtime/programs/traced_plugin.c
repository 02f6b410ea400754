/* A plugin with its own copy of gpushim and of the tracer. */
#include <gpushim/cuda.h>

#include "system.h"

EXPORTED void call_back(void (*function)(void*)) { cuLaunchHostFunc(NULL, function, NULL); }
