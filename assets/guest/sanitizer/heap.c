// The allocator of check mode: redzones around each block, and a quarantine that delays the reuse of freed ones.
// Its functions are weak, so that a program may bring its own. `operator new` calls them.
#include "../libc/races/races.h"
#include "unset.h"
#include <errno.h>
#include <mpilab.h>
#include <string.h>

#define WEAK __attribute__((weak))

void *emscripten_builtin_memalign(size_t alignment, size_t size);
void emscripten_builtin_free(void *start);

enum { ALIGNMENT = 16, LONGEST_REDZONE = 2048, QUARANTINE_BYTES = 1 << 20 };

static struct Header *oldest_freed, *newest_freed;
static size_t quarantined;
// The latest block, and how many of its bytes the allocator has filled.
static struct Header *newest;
static size_t filled;

// A longer block gets a longer redzone, since its indices miss by more.
static size_t with_right_redzone(size_t size) {
    size_t redzone = size < LONGEST_REDZONE ? size : LONGEST_REDZONE;
    return round_up(size + redzone, ALIGNMENT) + ALIGNMENT;
}

static size_t footprint(const struct Header *header) { return header->offset + with_right_redzone(header->size); }

static void shrink_quarantine(size_t bytes) {
    while (quarantined > bytes) {
        struct Header *header = oldest_freed;
        uintptr_t start = (uintptr_t)(header + 1) - header->offset;
        oldest_freed = header->next_freed;
        quarantined -= footprint(header);
        header->state = 0;
        mpilab_allow(start, footprint(header), start, 0);
        emscripten_builtin_free((void *)start);
    }
}

static void *allocate(size_t alignment, size_t size) {
    if (size > UINT32_MAX || alignment > UINT32_MAX) return mpilab_allocation_failed(), errno = ENOMEM, NULL;
    size_t offset = sizeof(struct Header);
    while (offset < alignment) offset *= 2;
    if (alignment < ALIGNMENT) alignment = ALIGNMENT;
    size_t bytes = offset + with_right_redzone(size);
    // Here and not in `free`, so that a block larger than the quarantine also stays poisoned for a while.
    shrink_quarantine(QUARANTINE_BYTES);
    uintptr_t start = (uintptr_t)emscripten_builtin_memalign(alignment, bytes);
    if (!start) return NULL;
    struct Header *header = (struct Header *)(start + offset) - 1;
    *header = (struct Header){.state = LIVE_BLOCK, .site = mpilab_site, .offset = offset, .size = size, .used = size};
    mpilab_allow((uintptr_t)header, 0, start + offset, HEAP_LEFT);
    mpilab_allow(start + offset, size, start + bytes, HEAP_RIGHT);
    mpilab_race_fresh(header + 1, size);
    newest = header, filled = 0;
    return header + 1;
}

// The program's own call of an allocator has given this. The libraries fill their blocks unseen, so those are not marked.
__attribute__((used)) void mpilab_seldom_allocate(struct Header *block, int birth) {
    size_t start = round_up(filled, GRANULE);
    if (block && block - 1 == newest && start < newest->size) mpilab_bear((uintptr_t)block + start, newest->size - start, birth);
    newest = NULL;
}

static struct Header *live_header(const void *block) {
    uintptr_t start = (uintptr_t)block;
    if (start % ALIGNMENT || start < NULL_REGION || start >= memory_end()) return NULL;
    struct Header *header = (struct Header *)start - 1;
    return *shadow_of(start - 1) == HEAP_LEFT && header->state == LIVE_BLOCK ? header : NULL;
}

static struct Header *header_to_free(void *block) {
    struct Header *header = live_header(block);
    if (!header) mpilab_bad_free(block);
    return header;
}

static void release(void *block) {
    struct Header *header = block ? header_to_free(block) : NULL;
    if (!header) return;
    mpilab_check(block, header->size, RELEASE);
    mpilab_allow((uintptr_t)block, 0, round_up((uintptr_t)block + header->size, GRANULE), FREED);
    header->state = FREED_BLOCK;
    header->freed_site = mpilab_site;
    header->next_freed = NULL;
    *(oldest_freed ? &newest_freed->next_freed : &oldest_freed) = header;
    newest_freed = header;
    quarantined += footprint(header);
}

WEAK void *malloc(size_t size) { return allocate(ALIGNMENT, size); }
WEAK void *aligned_alloc(size_t alignment, size_t size) { return allocate(alignment, size); }
WEAK void *memalign(size_t alignment, size_t size) { return allocate(alignment, size); }
WEAK void *valloc(size_t size) { return allocate(4096, size); }
WEAK void free(void *block) { release(block); }

WEAK int posix_memalign(void **block, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
    void *allocated = allocate(alignment, size);
    return allocated ? (*block = allocated, 0) : ENOMEM;
}

WEAK void *calloc(size_t count, size_t size) {
    size_t bytes;
    void *block = allocate(ALIGNMENT, __builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes);
    return block ? memset(block, 0, filled = bytes) : NULL;
}

WEAK void *realloc(void *old, size_t size) {
    if (!old) return allocate(ALIGNMENT, size);
    struct Header *header = header_to_free(old);
    void *block = header && size ? allocate(ALIGNMENT, size) : NULL;
    if (block) {
        filled = size < header->size ? size : header->size;
        if (mpilab_has_marks(old, filled)) mpilab_copy_marks(block, old, filled);
        memcpy(block, old, filled);
    }
    if (block || !size) release(old);
    return block;
}

WEAK size_t malloc_usable_size(void *block) { return live_header(block) ? live_header(block)->size : 0; }

// Parts of the C library allocate under these names what the program or other parts free.
void *__libc_malloc(size_t size) { return malloc(size); }
void __libc_free(void *block) { free(block); }

// libc++ calls this whenever the size of a vector changes.
void __sanitizer_annotate_contiguous_container(char *start, char *end, char *old_end_of_use, char *end_of_use) {
    struct Header *header = live_header(start);
    if (!header || header->size != (size_t)(end - start)) return;
    int shrinks = end_of_use < old_end_of_use;
    char *changed = shrinks ? end_of_use : old_end_of_use;
    // A destructor first forgets the elements, and then "grows" over them.
    mpilab_check(changed, (shrinks ? old_end_of_use : end_of_use) - changed, RELEASE);
    header->used = end_of_use - start;
    uintptr_t low = (uintptr_t)changed / GRANULE * GRANULE;
    mpilab_allow(low, (uintptr_t)end_of_use - low, round_up((uintptr_t)old_end_of_use, GRANULE), SPARE_CAPACITY);
}

// The spare capacity of a deque is not checked.
void __sanitizer_annotate_double_ended_contiguous_container(void *a, void *b, void *c, void *d, void *e, void *f) {
    (void)a, (void)b, (void)c, (void)d, (void)e, (void)f;
}
