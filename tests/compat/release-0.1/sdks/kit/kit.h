#include <kit_base.h> /* Its name would make it the library's own. */
#include <part.h>     /* Nothing would make it the library's own. */

int kit_open(void);
double kit_weight(void);
int kit_secret(void);
int unwanted(void);

#ifdef KIT_WIDE
int kit_wide(void);
#endif

#if KIT_LEVEL == 3
int kit_level(void);
#endif
