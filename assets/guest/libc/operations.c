// The counters of the simulated cluster, for code that does not inline them.
#define __COUNTER
#include <__operations.h>
