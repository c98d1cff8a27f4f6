// What the race checker hears of an atomic operation. Threads take turns, so the operation itself is a plain one.
#pragma once

#include "../lab.h"
#include "races.h"

// `order` is a `memory_order`.
static inline void atomically(const volatile void *at, size_t size, enum Access access, int order) {
    const void *object = (const void *)at;
    mpilab_check_bounds(object, size, access);
    if (!mpilab_seeks_races) return;
    if (order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE) mpilab_race_acquire(object);
    mpilab_race_step(access == WRITE ? RACE_ATOMIC_WRITE : RACE_ATOMIC_READ, object, size);
    if (access == WRITE && order >= __ATOMIC_RELEASE) mpilab_race_release(object);
}

// A store acquires nothing, even if it is sequentially consistent.
static inline int of_store(int order) { return order >= __ATOMIC_RELEASE ? __ATOMIC_RELEASE : __ATOMIC_RELAXED; }
