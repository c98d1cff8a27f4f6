// What the parts of the race checker's quick side share.
//
// Each granule of 8 bytes has a cell of four records: the latest read and write of its lower half, and of its upper half.
// An access of the whole granule counts with the lower half. A record that is pushed out moves to a place that is spare.
#pragma once

#include "../lab.h"
#include "races.h"

// One access. `src/program/races.rs` has the same layout.
typedef uint64_t Record;

enum {
    // One bit for each byte of the granule.
    BYTES = 0xff,
    IS_WRITE = 1 << 8,
    IS_ATOMIC = 1 << 9,
    HOLDS_LOCK = 1 << 10,
    // The access may depend on which thread makes it. That is always so outside tasks.
    IS_BOUND = 1 << 11,
    SITE_SHIFT = 12,
    SLOT_SHIFT = 30,
    EPOCH_SHIFT = 40,
    SITES = 1 << (SLOT_SHIFT - SITE_SHIFT),
    SLOTS = 1 << (EPOCH_SHIFT - SLOT_SHIFT),
    LAST_EPOCH = (1 << (64 - EPOCH_SHIFT)) - 1,
};

static inline uint32_t slot_of(Record record) { return record >> SLOT_SHIFT & (SLOTS - 1); }
static inline uint32_t epoch_of(Record record) { return record >> EPOCH_SHIFT; }

// A thread. The runtime writes the first two fields.
struct Racer {
    // An MPI call has left something to record.
    uint32_t has_mail;
    // For each slot, the last epoch that comes before what the thread does now.
    uint32_t clock[SLOTS];
    // While it is not the thread's turn.
    Record now;
    int number, locks;
    // `IS_BOUND` of the tasks that it has put aside, inverted, with the latest in the lowest bit.
    uint64_t were_free;
    // No record lies on its stack below this.
    uint32_t deepest;
    uint32_t local_storage, local_bytes;

    // Any thread could have run a section or a `single`. So its accesses from `since` on are not ordered after the thread's
    // own after `settled`, its last barrier. That holds unless the thread has something of its own that could steer them:
    // its number, a block of the heap, or what it learnt under a lock. Its variables below `region_top` are its own too.
    uint32_t settled, since, region_top, upper_bound;
    char stands_in, has_own;
};

// The lowering reads the first three fields, and the runtime the first.
extern struct Races {
    // What a write of a whole granule would record now, apart from its site.
    Record now;
    // Accesses below this address are checked. It is 0 while all that happens is in order anyway.
    uint32_t end;
    // The address of a table with that of the cells for each page, or 0.
    uint32_t table;
    struct Racer *racer;
    // How many more pages may get cells, and up to which size of the memory.
    uint32_t spare_pages, ceiling;
    // The thread that last used each slot.
    uint16_t *owners;
} mpilab_races;

static inline void knows_its_thread(void) {
    mpilab_races.now |= IS_BOUND;
    mpilab_races.racer->has_own = 1;
}

// The slot's next epoch begins.
static inline void tick(void) {
    if (epoch_of(mpilab_races.now) < LAST_EPOCH) mpilab_races.now += (Record)1 << EPOCH_SHIFT;
}

// Begins or goes on checking, in all the memory that there is now.
void mpilab_race_cover(void);
// `flags` are those of a record.
void mpilab_race_visit(uintptr_t start, size_t size, uint32_t flags);
void mpilab_race_clear(uintptr_t start, size_t size);
