/* The vendor's file leaves this to the one that includes it. */
#include <stddef.h>
