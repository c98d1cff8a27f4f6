// The C library's own `memset` is a loop of stores. With it, a paged rank would take every page that `calloc` clears.
#include "lab.h"

void *__memset(void *start, int value, size_t size);
void *_emscripten_memset_bulkmem(void *start, char value, size_t size);

// Below this, the loop is quicker than the browser's fill.
enum { SHORTEST_FILL = 512 };

WEAK void *memset(void *start, int value, size_t size) {
    return size < SHORTEST_FILL ? __memset(start, value, size) : _emscripten_memset_bulkmem(start, value, size);
}
