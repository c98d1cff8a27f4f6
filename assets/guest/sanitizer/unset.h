// Words that nothing has set. `src/check/memory/unset.rs` reads and writes the same marks.
//
// An aligned word of 4 bytes is unset if the shadow marks it and it still holds the pattern of its birth. The mark is
// the proof, since every checked store removes it. The pattern tells of the birth, and of stores by the libraries.
#pragma once

#include "shadow.h"

enum { WORD = 4, FIRST_MARK = 0x80, MARKS = 72 };
// A birth is the site of a declaration or an allocation. The runtime numbers those of other ranks from here on.
enum { FOREIGN_BIRTHS = 0x3000 };

// Bit 0 for the granule's first word, and bit 1 for its second.
static inline int marked_words(uint8_t shadow) {
    return (uint8_t)(shadow - FIRST_MARK) < MARKS ? (shadow - FIRST_MARK) / GRANULE % 3 + 1 : 0;
}

static inline uint8_t without_marks(uint8_t shadow) {
    if ((uint8_t)(shadow - FIRST_MARK) >= MARKS) return shadow;
    int watch = (shadow - FIRST_MARK) / (3 * GRANULE);
    return shadow % GRANULE | (watch == 0 ? 0 : watch == 1 ? WATCH_ALL : WATCH_WRITES);
}

// The usual reasons for the check of a load to fail: the bytes are being sent, or the granule's other word is unset.
static inline int is_readable(const void *start, size_t size) {
    uintptr_t at = (uintptr_t)start;
    if (size > GRANULE || at % size || at >= memory_end()) return 0;
    return *shadow_of(at) == WATCH_WRITES || (size <= WORD && *shadow_of(at) == FIRST_MARK + (at & WORD ? 0 : GRANULE));
}

enum Found { MARKED = 1, DOUBTFUL = 2 };
// Lets the runtime judge an access that the shadow does not plainly allow. Tells whether it meets marks.
int mpilab_judge(const void *start, size_t size, enum Access access);
int mpilab_has_marks(const void *start, size_t size);

// The words that these bytes reach into are now set.
void mpilab_set(const void *start, size_t size);
// A new variable or block, of which nothing has set any byte.
void mpilab_bear(uintptr_t start, size_t size, int birth);
// Reports the first unset word that these bytes reach into. It becomes 0, and so do the other ones if `are_all_used`.
int mpilab_use(const void *start, size_t size, int are_all_used);
// Before a copy, gives its target the marks of its source.
void mpilab_copy_marks(void *to, const void *from, size_t size);
// A struct with marks is read, perhaps to be passed by value.
void mpilab_may_pass(const void *start, size_t size);
