// Marks what nothing has set, follows it through copies, and reports its use. `lower/numbers/` adds the calls.
#include "unset.h"
#include <mpilab.h>
#include <string.h>

#define KEPT __attribute__((used))

// No byte of a pattern is ASCII, and changing any one of them spoils it.
enum { HIGH_BITS = 0x8080, TWIST = 0x3535 };

static uint32_t pattern_of(int birth) {
    uint32_t half = HIGH_BITS | (birth & 0x7f) | birth >> 7 << 8;
    return half | (half ^ TWIST) << 16;
}

static int birth_in(uint32_t word) {
    int birth = (word & 0x7f) | (word >> 8 & 0x7f) << 7;
    return word == pattern_of(birth) ? birth : 0;
}

static int bit_of(uintptr_t word) { return word & WORD ? 2 : 1; }
static int is_marked(uintptr_t word) { return marked_words(*shadow_of(word)) & bit_of(word); }
static int birth_at(uintptr_t word) { return is_marked(word) ? birth_in(*(uint32_t *)word) : 0; }

static inline void mark(uintptr_t word, int is_unset) {
    uint8_t *shadow = shadow_of(word), plain = without_marks(*shadow);
    int words = is_unset ? marked_words(*shadow) | bit_of(word) : marked_words(*shadow) & ~bit_of(word);
    int watch = plain < GRANULE ? 0 : (plain & ~7) == WATCH_ALL ? 1 : 2;
    if (watch && !is_watched(plain)) return;
    *shadow = words ? FIRST_MARK + (3 * watch + words - 1) * GRANULE + plain % GRANULE : plain;
}

void mpilab_set(const void *start, size_t size) {
    for (uintptr_t word = (uintptr_t)start & -WORD, end = (uintptr_t)start + size; word < end; word += WORD) {
        if (word % GRANULE == 0 && word + WORD < end) {
            uint8_t *shadow = shadow_of(word);
            if (marked_words(*shadow)) *shadow = without_marks(*shadow);
            word += WORD;
        } else if (is_marked(word)) {
            mark(word, 0);
        }
    }
}

// The program stores a value that nothing has set. A word of which it fills only a part counts as set.
KEPT void mpilab_seldom_store(uintptr_t start, int size, int birth) {
    for (uintptr_t word = round_up(start, WORD); word + WORD <= start + size; word += WORD) {
        *(uint32_t *)word = pattern_of(birth);
        mark(word, 1);
    }
}

static void bear_granules(uintptr_t start, uintptr_t end, uint64_t pattern) {
    for (uintptr_t at = start; at < end; at += GRANULE) {
        *(uint64_t *)at = pattern;
        *shadow_of(at) = FIRST_MARK + 2 * GRANULE;
    }
}

void mpilab_bear(uintptr_t start, size_t size, int birth) {
    enum { ALWAYS_MARKED = 2048 };
    static size_t marked_at_each_end;
    if (!birth || birth >= FOREIGN_BIRTHS) return;
    uint64_t pattern = pattern_of(birth) * 0x100000001ull;
    uintptr_t end = start + size / GRANULE * GRANULE;
    if (size > 2 * ALWAYS_MARKED && !marked_at_each_end) marked_at_each_end = mpilab_marked_bytes();
    if (size > 2 * ALWAYS_MARKED && size > 2 * marked_at_each_end) {
        bear_granules(start, start + marked_at_each_end, pattern);
        start = end - marked_at_each_end;
    }
    bear_granules(start, end, pattern);
    if (size % GRANULE) {
        *(uint64_t *)end = pattern;
        *shadow_of(end) = FIRST_MARK + (size % GRANULE > WORD ? 2 * GRANULE : 0) + size % GRANULE;
    }
}

// A variable comes into scope, so many granules into the guarded part of its frame.
KEPT void mpilab_seldom_declare(uintptr_t shadow_of_frame, int granule, int size, int birth) {
    mpilab_bear((shadow_of_frame + granule) * GRANULE, size, birth);
}

// A rank reports each birth once.
KEPT void mpilab_seldom_use(int birth) {
    static int reported;
    if (birth != reported) mpilab_unset_used(reported = birth);
}

int mpilab_use(const void *start, size_t size, int are_all_used) {
    int first = 0;
    for (uintptr_t word = (uintptr_t)start & -WORD; word < (uintptr_t)start + size; word += WORD) {
        if (!is_marked(word)) continue;
        int birth = birth_at(word);
        mark(word, 0);
        if (!birth) continue;
        // With the pattern, one mistake would lead to others.
        *(uint32_t *)word = 0;
        if (!first) mpilab_seldom_use(first = birth);
        if (!are_all_used) break;
    }
    return first;
}

// The compiler copies an argument without a word to the sanitizer.
enum { MOST_PASSED = 4 };
static struct Passed {
    const void *start;
    size_t size;
} passed[MOST_PASSED];

void mpilab_may_pass(const void *start, size_t size) {
    static unsigned count;
    passed[count++ % MOST_PASSED] = (struct Passed){start, size};
}

// A function begins whose parameter lies so many granules into the guarded part of its frame.
KEPT void mpilab_seldom_receive(uintptr_t shadow_of_frame, int granule, int size) {
    void *copy = (void *)((shadow_of_frame + granule) * GRANULE);
    for (struct Passed *it = passed; it < passed + MOST_PASSED; it++)
        if (it->size == size && !memcmp(it->start, copy, size)) return it->size = 0, mpilab_copy_marks(copy, it->start, size);
}

void mpilab_copy_marks(void *to, const void *from, size_t size) {
    uintptr_t start = (uintptr_t)to, end = start + size, distance = (uintptr_t)from - start;
    if (distance % WORD || size < WORD) return mpilab_set(to, size);
    uintptr_t first = round_up(start, WORD), last = end & -WORD;
    // The two may overlap.
    if ((uintptr_t)from > start) for (uintptr_t word = first; word < last; word += WORD) mark(word, is_marked(word + distance));
    else for (uintptr_t word = last; word > first;) word -= WORD, mark(word, is_marked(word + distance));
    if (start % WORD) mpilab_set(to, 1);
    if (end % WORD) mpilab_set((void *)(end - 1), 1);
}

// The birth of what a load copies, if all of it is unset.
static inline int carry(const void *start, size_t size, enum Access access) {
    if (!(mpilab_judge(start, size, access) & MARKED)) return 0;
    int birth = 0;
    for (uintptr_t word = (uintptr_t)start & -WORD; word < (uintptr_t)start + size; word += WORD)
        if (!(birth = birth_at(word))) return mpilab_may_pass(start, size), 0;
    return birth;
}

static inline void use(const void *start, size_t size, enum Access access) {
    if (!is_readable(start, size) && mpilab_judge(start, size, access) & MARKED) mpilab_use(start, size, 1);
}

// The lowering puts these in the place of `__asan_load`, by what becomes of the value.
#define LOADS(size)                                                                                                    \
    KEPT void __asan_use##size##_noabort(const void *start) { use(start, size, READ); }                                \
    KEPT int __asan_carry##size##_noabort(const void *start) {                                                         \
        return is_readable(start, size) ? 0 : carry(start, size, READ);                                 \
    }
LOADS(1) LOADS(2) LOADS(4) LOADS(8)
KEPT void __asan_follow8_noabort(const void *start) { use(start, 8, FOLLOW); }
KEPT int __asan_take8_noabort(const void *start) { return carry(start, 8, FOLLOW); }
