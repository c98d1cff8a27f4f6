// The shadow: one byte for each granule of 8 bytes. `src/check/memory/shadow.rs` reads the same values.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { GRANULE = 8, NULL_REGION = 1 << 20 };

// 0 allows the whole granule, and 1 to 7 only that many bytes at its start. `unset.h` has further values.
enum Poison {
    ARRAY_LEFT = 0xca,
    ARRAY_RIGHT = 0xcb,
    // The runtime wants to hear of accesses. The low three bits keep the granule's own value.
    WATCH_ALL = 0xd0,
    WATCH_WRITES = 0xe0,
    OUT_OF_SCOPE = 0xf8,
    GLOBAL_RIGHT = 0xf9,
    HEAP_LEFT = 0xfa,
    HEAP_RIGHT = 0xfb,
    SPARE_CAPACITY = 0xfc,
    FREED = 0xfd,
    NEAR_NULL = 0xfe,
};

// FOLLOW reads a pointer in order to use what it leads to. USE reads what must be set.
enum Access { READ, WRITE, RELEASE, FOLLOW, USE };

// Fills the left redzone of a heap block or a variable-length array.
struct Header {
    uint32_t state;
    int32_t site;
    int32_t freed_site;
    // From the start of the underlying allocation to the block.
    uint32_t offset;
    uint64_t size;
    union {
        // Less than `size` in a vector with spare capacity.
        uint64_t used;
        struct Header *next_freed;
    };
};

enum State { LIVE_BLOCK = 0x4c697665, FREED_BLOCK = 0x46726565, STACK_ARRAY = 0x41727279 };

extern int mpilab_site;

static inline uint8_t *shadow_of(uintptr_t address) { return (uint8_t *)(address / GRANULE); }
static inline uintptr_t round_up(uintptr_t value, uintptr_t step) { return (value + step - 1) & ~(step - 1); }
static inline uintptr_t memory_end(void) { return __builtin_wasm_memory_size(0) << 16; }
static inline int is_watched(uint8_t shadow) { return (shadow & ~7) == WATCH_ALL || (shadow & ~7) == WATCH_WRITES; }

// Allows `size` bytes from `start`, and poisons the rest up to `end`. Both ends lie between granules.
void mpilab_allow(uintptr_t start, size_t size, uintptr_t end, enum Poison rest);
// Lets the runtime judge an access that the shadow does not plainly allow.
void mpilab_check_bounds(const void *start, size_t size, enum Access access);
// The same, and tells the race checker.
void mpilab_check(const void *start, size_t size, enum Access access);
