// glibc's qsort is a merge sort, so equal elements keep their order, and programs come to rely on that.
#include "lab.h"

typedef int (*Compare)(const void *, const void *, void *);

struct Sort {
    size_t size;
    Compare compare;
    void *context;
    char *scratch;
};

// For the simulated cluster: what glibc does for each comparison.
enum { OPERATIONS_OF_A_MERGE = 30 };
void mpilab_count(long operations);

void __qsort_r(void *elements, size_t count, size_t size, Compare compare, void *context);

// A copy of unknown length leaves WebAssembly, which costs more than a comparison.
static void copy_element(char *to, const char *from, size_t size) {
    if (size == 4) __builtin_memcpy(to, from, 4);
    else if (size == 8) __builtin_memcpy(to, from, 8);
    else memcpy(to, from, size);
}

static void merge_sort(const struct Sort *sort, char *elements, size_t count) {
    if (count < 2) return;
    size_t size = sort->size;
    char *left = elements, *middle = elements + count / 2 * size, *right = middle, *end = elements + count * size;
    merge_sort(sort, left, count / 2);
    merge_sort(sort, right, count - count / 2);
    char *merged = sort->scratch;
    for (; left < middle && right < end; merged += size) {
        char **smaller = sort->compare(left, right, sort->context) <= 0 ? &left : &right;
        copy_element(merged, *smaller, size);
        *smaller += size;
    }
    mpilab_count((merged - sort->scratch) / size * OPERATIONS_OF_A_MERGE);
    memcpy(merged, left, middle - left);
    memcpy(elements, sort->scratch, right - elements);
}

static int compare_without_context(const void *left, const void *right, void *compare) {
    return ((int (*)(const void *, const void *))compare)(left, right);
}

WEAK void qsort(void *elements, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    struct Sort sort = {size, compare_without_context, (void *)compare, malloc(count * size)};
    if (sort.scratch) merge_sort(&sort, elements, count);
    else __qsort_r(elements, count, size, sort.compare, sort.context);
    free(sort.scratch);
}
