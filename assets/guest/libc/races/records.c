// Records accesses, and passes those that nothing orders on to the runtime.
#include "records.h"

void *emscripten_builtin_memalign(size_t alignment, size_t size);
void emscripten_builtin_free(void *start);

enum { PAGE_SHIFT = 12, PAGE = 1 << PAGE_SHIFT, CELL = 4, MISSES_PER_EVICTION = 256, TOLD = 64 };

struct Cells {
    Record records[PAGE / GRANULE * CELL];
    // All of them form a ring.
    struct Cells *next;
    uint32_t page;
};

struct Races mpilab_races;
static uint32_t covered;
static struct Cells *newest;

static inline uint32_t *table(void) { return (uint32_t *)(uintptr_t)mpilab_races.table; }
static inline struct Cells *cells_of(uint32_t address) { return (struct Cells *)(uintptr_t)table()[address >> PAGE_SHIFT]; }
static inline Record *cell_in(struct Cells *cells, uint32_t address) { return cells->records + address % PAGE / GRANULE * CELL; }

void mpilab_race_cover(void) {
    if (covered < memory_end() && memory_end() < mpilab_races.ceiling) {
        size_t known = covered >> PAGE_SHIFT, pages = (memory_end() + memory_end() / 8) >> PAGE_SHIFT;
        uint32_t *longer = emscripten_builtin_memalign(sizeof *longer, pages * sizeof *longer);
        if (longer) {
            memset(longer + known, 0, (pages - known) * sizeof *longer);
            memcpy(longer, table(), known * sizeof *longer);
            emscripten_builtin_free(table());
            mpilab_races.table = (uintptr_t)longer;
            covered = pages << PAGE_SHIFT;
        }
    }
    mpilab_races.end = covered;
}

// Once no page is spare, one that is used often still gets its turn, at the cost of the oldest.
__attribute__((noinline)) static struct Cells *new_cells(uint32_t address) {
    static unsigned misses;
    int has_room = mpilab_races.spare_pages && memory_end() < mpilab_races.ceiling;
    struct Cells *cells = has_room ? emscripten_builtin_memalign(64, sizeof *cells) : NULL;
    mpilab_races.spare_pages = cells ? mpilab_races.spare_pages - 1 : 0;
    if (cells) {
        cells->next = newest ? newest->next : cells;
        if (newest) newest->next = cells;
    } else if (newest && ++misses % MISSES_PER_EVICTION == 0) {
        cells = newest->next;
        table()[cells->page] = 0;
    } else {
        return NULL;
    }
    memset(cells->records, 0, sizeof cells->records);
    cells->page = address >> PAGE_SHIFT;
    table()[cells->page] = (uintptr_t)cells;
    return newest = cells;
}

void mpilab_race_clear(uintptr_t start, size_t size) {
    uintptr_t end = start + size < covered ? round_up(start + size, GRANULE) : covered;
    for (uintptr_t next; start < end; start = next) {
        next = round_up(start + 1, PAGE) < end ? round_up(start + 1, PAGE) : end;
        struct Cells *cells = cells_of(start);
        if (cells) memset(cell_in(cells, start), 0, (next / GRANULE - start / GRANULE) * CELL * sizeof(Record));
    }
}

static inline int is_past(Record old) { return epoch_of(old) <= mpilab_races.racer->clock[slot_of(old)]; }
static inline int is_of_same_epoch(Record one, Record other) { return (one ^ other) >> SLOT_SHIFT == 0; }

static inline int races(Record old, Record new) {
    return old & new & BYTES && (old | new) & IS_WRITE && !(old & new & IS_ATOMIC) && !is_past(old);
}

// Whether one thread makes both accesses in every run, and so in order.
static int is_kept_in_order(uint32_t address, Record old, Record new) {
    struct Racer *racer = mpilab_races.racer;
    if (slot_of(old) != slot_of(new)) return old & new & IS_BOUND && mpilab_races.owners[slot_of(old)] == racer->number;
    int is_private = address >= (uintptr_t)__builtin_frame_address(0) && address < racer->region_top;
    return racer->has_own || is_private || epoch_of(old) >= racer->since;
}

__attribute__((noinline)) static void judge(Record *cell, uint32_t address, Record new) {
    // Pairs of sites of which the runtime needs to hear no more.
    static uint64_t told[TOLD];
    Record worst = 0;
    for (Record *old = cell; old < cell + CELL; old++) {
        if (!races(*old, new) || is_kept_in_order(address, *old, new)) continue;
        if (!(worst & IS_WRITE)) worst = *old;
        *old = 0;
    }
    uint64_t first = worst >> SITE_SHIFT & (SITES - 1), second = new >> SITE_SHIFT & (SITES - 1);
    uint64_t pair = (first + 1) * SITES + second, *entry = &told[(first * 7 + second) % TOLD];
    if (!worst || *entry == pair) return;
    uintptr_t byte = address / GRANULE * GRANULE + __builtin_ctz(worst & new & BYTES);
    if (mpilab_race_found((void *)byte, worst, new)) *entry = pair;
}

// Finds a place for a record that was pushed out of `home`. It takes none that the same epoch would claim back.
__attribute__((noinline)) static void move_aside(Record *cell, int home, Record old, Record new) {
    for (int distance = 2; distance != 0; distance = (distance + 1) % CELL) {
        if (!cell[home ^ distance]) return (void)(cell[home ^ distance] = old);
    }
    if (is_past(old)) return;
    for (int distance = 2; distance > 0; distance--) {
        Record *other = &cell[home ^ distance];
        if (*other & old & BYTES && is_past(*other) && !is_of_same_epoch(*other, new)) return (void)(*other = old);
    }
}

// The lowering calls this unless the same epoch has made the same access; see `lower/races.rs`.
// `how` has the flags, and the bytes as if they began the granule.
__attribute__((noinline)) void mpilab_race_access(uint32_t address, uint32_t how) {
    struct Racer *racer = mpilab_races.racer;
    uint32_t frame = (uintptr_t)__builtin_frame_address(0), site = mpilab_site;
    if (frame < racer->deepest) racer->deepest = frame;
    if (address - racer->local_storage < racer->local_bytes) knows_its_thread();
    if (address == racer->upper_bound) return tick(), (void)(racer->since = epoch_of(mpilab_races.now));
    struct Cells *cells = cells_of(address);
    if (!cells && !(cells = new_cells(address))) return;

    Record new = (mpilab_races.now & ~(Record)(BYTES | IS_WRITE)) | (how & ~BYTES) | (how << address % GRANULE & BYTES);
    new |= site < SITES ? site << SITE_SHIFT : 0;
    Record *cell = cell_in(cells, address);
    if (races(cell[0], new) || races(cell[1], new) || races(cell[2], new) || races(cell[3], new)) judge(cell, address, new);

    int home = (address >> 1 & 2) | !!(how & IS_WRITE);
    Record old = cell[home];
    if ((old ^ new) <= BYTES) return (void)(cell[home] = old | new);
    cell[home] = new;
    // Whatever races with a record that the new one covers also races with that.
    int is_covered = !(old & ~new & (BYTES | IS_WRITE)) && !(new & ~old & IS_ATOMIC) && is_past(old);
    if (old && !is_covered) move_aside(cell, home, old, new);
}

void mpilab_race_visit(uintptr_t start, size_t size, uint32_t flags) {
    if (start >= mpilab_races.end || size > mpilab_races.end - start) return;
    for (uintptr_t end = start + size, next; start < end; start = next) {
        next = round_up(start + 1, GRANULE) < end ? round_up(start + 1, GRANULE) : end;
        mpilab_race_access(start, flags | ((1 << (next - start)) - 1));
    }
}
