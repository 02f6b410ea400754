// Keeps a launch's usual path short: the rest stays out of line, and leaves it the registers.
#pragma once

#ifdef __GNUC__
#define GPUSHIM_RARE [[gnu::cold, gnu::noinline]]
#else
#define GPUSHIM_RARE
#endif
