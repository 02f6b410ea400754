/* Only under this file's name, because other libraries and programs use the name too. */
#ifndef MAX_PLANES
#define MAX_PLANES 3
#endif
