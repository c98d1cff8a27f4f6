// glibc's random sequences, which course notes print: an additive feedback generator, seeded by a Lehmer one.
#include "lab.h"

// The generators that `initstate` chooses from, by the bytes that it is given. The first is linear congruential.
static const struct Generator {
    size_t bytes;
    int degree, separation;
} GENERATORS[] = {{8, 0, 0}, {32, 7, 3}, {64, 15, 1}, {128, 31, 3}, {256, 63, 1}};
enum { KINDS = sizeof GENERATORS / sizeof *GENERATORS, DEFAULT_KIND = 3 };

// The first word holds the kind and the rear position; the generator's own words follow.
static uint32_t default_state[32] = {DEFAULT_KIND}, *state;

static uint32_t next(void) {
    uint32_t *words = state + 1, kind = *state % KINDS, rear = *state / KINDS;
    struct Generator generator = GENERATORS[kind];
    if (!generator.degree) return *words = (*words * 1103515245 + 12345) & 0x7fffffff;
    uint32_t front = rear + generator.separation;
    if (front >= generator.degree) front -= generator.degree;
    *state = (rear + 1 == generator.degree ? 0 : rear + 1) * KINDS + kind;
    return (words[front] += words[rear]) >> 1;
}

static void seed_with(unsigned seed) {
    if (!state) state = default_state;
    int degree = GENERATORS[*state %= KINDS].degree;
    int64_t word = (int32_t)(state[1] = seed ? seed : 1);
    for (int index = 1; index < degree; index++) {
        word = word * 16807 % 2147483647;
        state[1 + index] = word += word < 0 ? 2147483647 : 0;
    }
    for (int round = 0; round < 10 * degree; round++) next();
}

static uint32_t *seeded_state(void) {
    if (!state) seed_with(1);
    return state;
}

WEAK void srandom(unsigned seed) { seed_with(seed); }
WEAK void srand(unsigned seed) { seed_with(seed); }
WEAK long random(void) { return seeded_state(), next(); }
WEAK int rand(void) { return seeded_state(), next(); }

WEAK char *setstate(char *new_state) {
    char *old = (char *)seeded_state();
    state = (uint32_t *)new_state;
    return old;
}

WEAK char *initstate(unsigned seed, char *new_state, size_t bytes) {
    if (bytes < GENERATORS[0].bytes) return errno = EINVAL, NULL;
    char *old = (char *)seeded_state();
    state = (uint32_t *)new_state;
    for (*state = KINDS - 1; GENERATORS[*state].bytes > bytes;) --*state;
    seed_with(seed);
    return old;
}

static unsigned next_bits(unsigned *seed, int count) {
    *seed = *seed * 1103515245 + 12345;
    return *seed >> 16 & ((1 << count) - 1);
}

WEAK int rand_r(unsigned *seed) {
    unsigned high = next_bits(seed, 11), middle = next_bits(seed, 10);
    return high << 20 | middle << 10 | next_bits(seed, 10);
}
