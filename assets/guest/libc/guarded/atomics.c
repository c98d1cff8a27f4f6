// Atomic operations on objects of any size. Threads take turns, so they need no lock.
#include "../races/atomics.h"

void __lab___atomic_load(size_t size, void *at, void *result, int order) {
    atomically(at, size, READ, order);
    uses(MEMORY, result, size, WRITE);
    memcpy(result, at, size);
}

void __lab___atomic_store(size_t size, void *at, void *value, int order) {
    atomically(at, size, WRITE, of_store(order));
    memcpy(at, value, size);
}

void __lab___atomic_exchange(size_t size, char *at, char *value, char *result, int order) {
    atomically(at, size, WRITE, order);
    uses(MEMORY, result, size, WRITE);
    for (size_t byte = 0; byte < size; byte++) {
        char old = at[byte];
        at[byte] = value[byte], result[byte] = old;
    }
}

int __lab___atomic_compare_exchange(size_t size, void *at, void *expected, void *value, int order, int otherwise) {
    mpilab_check_bounds(at, size, READ);
    int is_expected = memcmp(at, expected, size) == 0;
    atomically(at, size, is_expected ? WRITE : READ, is_expected ? order : otherwise);
    memcpy(is_expected ? at : expected, is_expected ? value : at, size);
    return is_expected;
}
