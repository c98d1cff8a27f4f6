// Passes the steps of synchronisation to the runtime, which keeps the clocks.
#include "../threads/threads.h"
#include "atomics.h"
#include "records.h"

void *emscripten_builtin_memalign(size_t alignment, size_t size);

// By their numbers. They outlive their threads.
static struct Racer **racers;
static int room;

// A loop that takes one lock again and again needs no runtime: its releases wait here, and its acquires bring nothing new.
static struct { const void *object; struct Racer *by; uint32_t epoch; } postponed;
static const void *acquired;

static void *zeroed(size_t size) {
    void *block = emscripten_builtin_memalign(sizeof(Record), size);
    return block ? memset(block, 0, size) : NULL;
}

static struct Racer *new_racer(int number) {
    if (number >= room) {
        struct Racer **more = zeroed(2 * (number + 1) * sizeof *more);
        if (!more) return NULL;
        racers = memcpy(more, racers, room * sizeof *more);
        room = 2 * (number + 1);
    }
    struct Racer *racer = racers[number] ? racers[number] : zeroed(sizeof *racer);
    if (racer) *racer = (struct Racer){.now = BYTES | IS_WRITE | IS_BOUND, .number = number, .deepest = UINT32_MAX};
    return racers[number] = racer;
}

// Gives the thread's new `now`.
static Record tell_for(struct Racer *racer, Record now, enum RaceStep step, const void *object, size_t number) {
    const void *released = postponed.object;
    acquired = postponed.object = NULL;
    int releaser = released ? postponed.by->number : 0;
    Record answer = mpilab_race_order(racer, racer->number, now, step, (void *)object, number, (void *)released, releaser, postponed.epoch);
    now = (answer >> SLOT_SHIFT << SLOT_SHIFT) | (now & ((1 << SLOT_SHIFT) - 1));
    mpilab_races.owners[slot_of(now)] = racer->number;
    racer->clock[slot_of(now)] = racer->stands_in && !racer->has_own ? racer->settled : UINT32_MAX;
    // The lowest bit tells that other threads may run.
    if (answer & 1) mpilab_race_cover();
    else mpilab_races.end = 0;
    return now;
}

static void tell(enum RaceStep step, const void *object, size_t number) {
    mpilab_races.now = tell_for(mpilab_races.racer, mpilab_races.now, step, object, number);
}

void mpilab_race_start(int thread) {
    static int has_asked;
    uint64_t budget = has_asked ? 0 : mpilab_race_budget(&mpilab_races);
    has_asked = 1;
    if (budget) {
        mpilab_races.spare_pages = (uint32_t)budget, mpilab_races.ceiling = budget >> 32;
        mpilab_races.owners = zeroed(SLOTS * sizeof *mpilab_races.owners);
        mpilab_races.racer = new_racer(0);
        mpilab_seeks_races = mpilab_races.owners && mpilab_races.racer;
        if (mpilab_seeks_races) mpilab_races.now = mpilab_races.racer->now, tell(RACE_LOOK, NULL, 0);
    }
    if (!mpilab_seeks_races) return;
    struct Racer *child = new_racer(thread);
    if (!child) return (void)(mpilab_seeks_races = mpilab_races.end = 0);
    mpilab_races.racer->has_own = 1;
    tell(RACE_START, NULL, thread);
    child->now = tell_for(child, child->now, RACE_LOOK, NULL, 0);
}

static void acquire(const void *object) {
    mpilab_races.racer->has_own = 1;
    if (!mpilab_races.end || object == acquired) return;
    tell(RACE_ACQUIRE, object, 0);
    acquired = object;
}

static void release(const void *object) {
    if (!mpilab_races.end) return;
    int has_room = !postponed.object || (postponed.object == object && postponed.by == mpilab_races.racer);
    if (!has_room || epoch_of(mpilab_races.now) == LAST_EPOCH) return tell(RACE_RELEASE, object, 0);
    postponed.object = object, postponed.by = mpilab_races.racer, postponed.epoch = epoch_of(mpilab_races.now);
    tick();
}

static void set_flag(Record flag, int is_set) { mpilab_races.now = (mpilab_races.now & ~flag) | (is_set ? flag : 0); }

// The frames below `top` have ended, and the next to lie there belong to another task.
static void clear_stack(struct Racer *racer, uint32_t top) {
    if (racer->deepest < top) mpilab_race_clear(racer->deepest, top - racer->deepest);
    racer->deepest = top;
}

static void find_local_storage(struct Racer *racer) {
    if (racer->local_storage) return;
    uintptr_t base;
    __asm__(".globaltype __tls_base, i64\nglobal.get __tls_base\nlocal.set %0" : "=r"(base));
    racer->local_storage = base;
    // A further thread has its `errno` just after them.
    racer->local_bytes = racer->number ? (uintptr_t)(mpilab_self + 1) - base : mpilab_thread_locals();
}

static void read_mail(void) {
    // A word with a start in its lower half, then a size, and on top whether it is written.
    for (uint64_t run; (run = mpilab_race_mail(mpilab_races.racer->number));) {
        mpilab_race_visit((uint32_t)run, run >> 32 & INT32_MAX, run >> 63 ? IS_WRITE : 0);
    }
    mpilab_races.racer->has_own = 1;
    tell(RACE_RETURN, NULL, 0);
}

void mpilab_race_step(enum RaceStep step, const void *object, size_t number) {
    struct Racer *racer = mpilab_races.racer;
    uint32_t frame = (uintptr_t)__builtin_frame_address(0);
    // These two also come between one thread's turn and the next.
    if (step == RACE_RETURN) return racer->has_mail ? racer->has_mail = 0, read_mail() : (void)0;
    if (step == RACE_SWITCH) {
        racer->now = mpilab_races.now;
        mpilab_races.racer = racers[number];
        mpilab_races.now = mpilab_races.racer->now;
        return (void)(acquired = NULL);
    }
    // Another thread can learn of a variable on this stack only after one of these steps.
    if (frame < racer->deepest) racer->deepest = frame;
    switch (step) {
    case RACE_LOCK:
        set_flag(HOLDS_LOCK, ++racer->locks > 0);
        // fall through
    case RACE_ACQUIRE:
        return acquire(object);
    case RACE_UNLOCK:
        set_flag(HOLDS_LOCK, racer->locks && --racer->locks);
        // fall through
    case RACE_RELEASE:
        return release(object);
    case RACE_FORGET:
        return mpilab_races.end ? tell(step, object, 0) : (void)0;
    case RACE_COMBINE:
        return set_flag(IS_ATOMIC, number);
    case RACE_KNOWS_THREAD:
        return knows_its_thread();
    case RACE_FRESH:
        racer->has_own = 1;
        // While nothing is checked, all records are in every thread's past.
        return mpilab_races.end ? mpilab_race_cover(), mpilab_race_clear((uintptr_t)object, number) : (void)0;
    case RACE_READ:
    case RACE_WRITE:
        return mpilab_race_visit((uintptr_t)object, number, step == RACE_WRITE ? IS_WRITE : 0);
    case RACE_ATOMIC_READ:
    case RACE_ATOMIC_WRITE:
        racer->has_own = 1;
        return mpilab_race_visit((uintptr_t)object, number, IS_ATOMIC | (step == RACE_ATOMIC_WRITE ? IS_WRITE : 0));
    case RACE_ENTER:
        find_local_storage(racer);
        racer->region_top = frame;
        racer->has_own = racer->stands_in = 0;
        // fall through
    case RACE_DEPART:
        tell(step, object, number);
        return (void)(racer->settled = epoch_of(mpilab_races.now) - 1);
    case RACE_WORK:
        racer->stands_in = number == RACE_SECTIONS || number == RACE_SINGLE;
        racer->upper_bound = (uintptr_t)object;
        tell(step, NULL, number);
        return (void)(racer->since = epoch_of(mpilab_races.now));
    case RACE_WORK_DONE:
        racer->stands_in = racer->upper_bound = 0;
        break;
    case RACE_BEGIN_TASK:
        clear_stack(racer, number);
        racer->has_own = 1;
        racer->were_free = racer->were_free << 1 | !(mpilab_races.now & IS_BOUND);
        set_flag(IS_BOUND, 0);
        break;
    case RACE_END_TASK:
        clear_stack(racer, number);
        set_flag(IS_BOUND, !(racer->were_free & 1));
        racer->were_free >>= 1;
        break;
    case RACE_JOIN:
    case RACE_REJOIN:
    case RACE_FENCE:
        racer->has_own = 1;
        break;
    default:
        break;
    }
    tell(step, object, number);
}

// Stands for the check of an update that the pass in `atomics.c` leaves alone: of a floating-point number, or to a minimum or
// maximum. Its order is unknown. OpenMP's is relaxed, unless it also calls for a flush.
void mpilab_race_update(const void *object, uint32_t size) {
    int is_in_team = mpilab_seeks_races && mpilab_races.racer->region_top;
    mpilab_check_bounds(object, size, USE);
    atomically(object, size, WRITE, is_in_team ? __ATOMIC_RELAXED : __ATOMIC_ACQ_REL);
}
