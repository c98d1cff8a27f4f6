// What code compiled with AddressSanitizer calls: checks of accesses, and poisoning of stack and globals.
#include "../libc/races/races.h"
#include "unset.h"
#include <mpilab.h>
#include <string.h>

// Most ranges are a few granules long, for which a loop beats the engine's own fill.
static void fill(uint8_t *shadow, uint8_t *end, uint8_t value) {
    if (end - shadow > 32) memset(shadow, value, end - shadow);
    else for (volatile uint8_t *at = shadow; at < end; at++) *at = value;
}

void mpilab_allow(uintptr_t start, size_t size, uintptr_t end, enum Poison rest) {
    uint8_t *last = shadow_of(start + size);
    fill(shadow_of(start), last, 0);
    if (size % GRANULE) *last++ = size % GRANULE;
    fill(last, shadow_of(end), rest);
}

static int look(uintptr_t start, size_t size, enum Access access) {
    if (start >= memory_end() || size > memory_end() - start) return DOUBTFUL;
    uintptr_t end = start + size;
    int found = 0;
    for (uint8_t *at = shadow_of(start), *last = shadow_of(end - 1); at <= last; at++) {
        for (uint64_t word; at + 8 <= last && (memcpy(&word, at, 8), word == 0);) at += 8;
        uint8_t shadow = without_marks(*at);
        if (shadow != *at) found |= MARKED;
        if (access == RELEASE) {
            if (is_watched(shadow)) found |= DOUBTFUL;
            continue;
        }
        if (access != WRITE && (shadow & ~7) == WATCH_WRITES) shadow &= 7;
        if (shadow && (shadow >= GRANULE || (uintptr_t)at * GRANULE + shadow < end)) found |= DOUBTFUL;
    }
    return found;
}

int mpilab_has_marks(const void *start, size_t size) { return size && look((uintptr_t)start, size, READ) & MARKED; }

int mpilab_judge(const void *start, size_t size, enum Access access) {
    int found = size ? look((uintptr_t)start, size, access) : 0;
    if (found & DOUBTFUL) mpilab_touch((void *)start, size, access == USE ? READ : access);
    return found;
}

void mpilab_check_bounds(const void *start, size_t size, enum Access access) {
    if (!(mpilab_judge(start, size, access) & MARKED)) return;
    if (access == WRITE) mpilab_set(start, size);
    if (access == USE) mpilab_use(start, size, 1);
}

void __asan_loadN_noabort(const void *start, size_t size) {
    if (mpilab_judge(start, size, READ) & MARKED && size >= GRANULE) mpilab_may_pass(start, size);
    mpilab_race_range(start, size, 0);
}

void __asan_storeN_noabort(const void *start, size_t size) { mpilab_check(start, size, WRITE); }

// Each word of a new array comes here once.
static inline int is_first_store(uintptr_t start, size_t size) {
    if (size > GRANULE || start % size || start >= memory_end()) return 0;
    uint8_t *shadow = shadow_of(start), first = FIRST_MARK, second = first + GRANULE, both = second + GRANULE;
    if (*shadow == both) return *shadow = size == GRANULE ? 0 : start & WORD ? first : second, 1;
    if (*shadow != first && *shadow != second) return 0;
    if (size == GRANULE || *shadow == (start & WORD ? second : first)) *shadow = 0;
    return 1;
}

// The lowering inlines the usual case of these, so they run only where the shadow is poisoned.
#define CHECKS(size)                                                                                                   \
    void __asan_load##size##_noabort(const void *start) {                                                              \
        if (size > GRANULE || (uintptr_t)start >= memory_end() || *shadow_of((uintptr_t)start) != WATCH_WRITES)        \
            __asan_loadN_noabort(start, size);                                                                         \
    }                                                                                                                  \
    void __asan_store##size##_noabort(const void *start) {                                                             \
        if (!is_first_store((uintptr_t)start, size)) mpilab_check(start, size, WRITE);                                 \
    }
CHECKS(1) CHECKS(2) CHECKS(4) CHECKS(8) CHECKS(16)

void *__asan_memmove(void *to, const void *from, size_t size) {
    int at_source = mpilab_judge(from, size, READ), at_target = mpilab_judge(to, size, WRITE);
    if (at_source & MARKED) mpilab_copy_marks(to, from, size);
    else if (at_target & MARKED) mpilab_set(to, size);
    mpilab_race_range(from, size, 0), mpilab_race_range(to, size, 1);
    return memmove(to, from, size);
}

void *__asan_memcpy(void *to, const void *from, size_t size) { return __asan_memmove(to, from, size); }

void *__asan_memset(void *to, int value, size_t size) {
    mpilab_check(to, size, WRITE);
    return memset(to, value, size);
}

void __asan_init(void) {
    uint8_t *volatile first = shadow_of(0);
    if (*first != NEAR_NULL) memset(first, NEAR_NULL, NULL_REGION / GRANULE);
}

struct Global {
    uintptr_t start, size, size_with_redzone, unused[5];
};

void __asan_register_globals(const struct Global *globals, size_t count) {
    for (const struct Global *global = globals; global < globals + count; global++) {
        // The shadow starts as zeros, and touching that of a huge array would take time.
        uintptr_t tail = global->start + global->size / GRANULE * GRANULE;
        mpilab_allow(tail, global->size % GRANULE, global->start + global->size_with_redzone, GLOBAL_RIGHT);
    }
}

#define SET_SHADOW(value)                                                                                              \
    void __asan_set_shadow_##value(uint8_t *shadow, size_t size) { memset(shadow, 0x##value, size); }
SET_SHADOW(00) SET_SHADOW(01) SET_SHADOW(02) SET_SHADOW(03) SET_SHADOW(04) SET_SHADOW(05) SET_SHADOW(06)
SET_SHADOW(07) SET_SHADOW(f1) SET_SHADOW(f2) SET_SHADOW(f3) SET_SHADOW(f5) SET_SHADOW(f8)

void __asan_poison_stack_memory(uintptr_t start, size_t size) {
    mpilab_allow(start, 0, round_up(start + size, GRANULE), OUT_OF_SCOPE);
}

void __asan_unpoison_stack_memory(uintptr_t start, size_t size) { mpilab_allow(start, size, start, 0); }

// The compiler leaves one header's room on each side of a variable-length array.
void __asan_alloca_poison(uintptr_t start, size_t size) {
    struct Header *header = (struct Header *)start - 1;
    *header = (struct Header){.state = STACK_ARRAY, .site = mpilab_site, .size = size, .used = size};
    mpilab_allow((uintptr_t)header, 0, start, ARRAY_LEFT);
    mpilab_allow(start, size, round_up(start + size, sizeof *header) + sizeof *header, ARRAY_RIGHT);
    mpilab_bear(start, size, mpilab_site);
}

void __asan_allocas_unpoison(uintptr_t low, uintptr_t high) {
    if (low && low < high) fill(shadow_of(low), shadow_of(high), 0);
}

// The lowering clears the shadow of abandoned frames where the exception is caught.
void __asan_handle_no_return(void) {}

// The compiler calls these for checks that the lab does not make.
void __asan_unregister_globals(const struct Global *globals, size_t count) { (void)globals, (void)count; }
void __asan_before_dynamic_init(const char *module) { (void)module; }
void __asan_after_dynamic_init(void) {}
void __asan_poison_cxx_array_cookie(size_t *cookie) { (void)cookie; }
size_t __asan_load_cxx_array_cookie(const size_t *cookie) { return *cookie; }
