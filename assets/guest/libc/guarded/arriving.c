// `std::barrier` counts its arrivals in libc++'s compiled part, where the race checker cannot see the atomic operations.
#include "../races/races.h"

_Bool _ZNSt3__231__arrive_barrier_algorithm_baseEPNS_24__barrier_algorithm_baseEh(void *barrier, unsigned char phase);
_Bool __lab__ZNSt3__231__arrive_barrier_algorithm_baseEPNS_24__barrier_algorithm_baseEh(void *barrier, unsigned char phase) {
    mpilab_race_release(barrier);
    _Bool is_last = _ZNSt3__231__arrive_barrier_algorithm_baseEPNS_24__barrier_algorithm_baseEh(barrier, phase);
    if (is_last) mpilab_race_acquire(barrier);
    return is_last;
}
