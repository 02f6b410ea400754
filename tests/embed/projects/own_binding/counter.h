#include "counter_limits.h"
int counter_next(void);
