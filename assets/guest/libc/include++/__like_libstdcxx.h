// The standard fixes the random engines, but not how their numbers are used. These give libstdc++'s results, so that a
// seeded program prints what it prints on a cluster. `tools/build/libcxx.mjs` makes libc++ call them.
#pragma once
#include <stdlib.h>

namespace __like_libstdcxx {

typedef unsigned long __word;

template <class _Engine> __word __span_of() { return __word(_Engine::max()) - __word(_Engine::min()); }

// Lemire's method, for an engine that fills all of `_Narrow`.
template <class _Wide, class _Narrow, class _Engine> __word __below(_Engine &__engine, _Narrow __count) {
    _Wide __product;
    do __product = _Wide(__engine()) * __count;
    while (_Narrow(__product) < _Narrow(-__count) % __count);
    return __product >> 8 * sizeof(_Narrow);
}

// From 0 to `__most`, which is included.
template <class _Engine> __word __up_to(_Engine &__engine, __word __most) {
    __word __span = __span_of<_Engine>(), __value;
    if (__span == __most) return __engine() - _Engine::min();
    if (__span < __most) {
        __word __high;
        do {
            __high = (__span + 1) * __up_to(__engine, __most / (__span + 1));
            __value = __high + (__engine() - _Engine::min());
        } while (__value > __most || __value < __high);
        return __value;
    }
    if (__span == ~0ul) return __below<unsigned __int128, __word>(__engine, __most + 1);
    if (__span == ~0u) return __below<__word, unsigned>(__engine, __most + 1);
    __word __scale = __span / (__most + 1);
    do __value = __engine() - _Engine::min();
    while (__value >= (__most + 1) * __scale);
    return __value / __scale;
}

// Where the engine's range allows it, one number places two elements.
template <class _Engine, class _Swap> void __shuffle(__word __count, _Engine &__engine, _Swap __swap) {
    bool __in_pairs = __count && __span_of<_Engine>() / __count >= __count;
    for (__word __next = 1; __next < __count; __next++) {
        if (!__in_pairs || (__next == 1 && __count % 2 == 0)) {
            __swap(__next, __up_to(__engine, __next));
            continue;
        }
        __word __both = __up_to(__engine, (__next + 1) * (__next + 2) - 1);
        __swap(__next, __both / (__next + 2));
        __swap(__next + 1, __both % (__next + 2));
        __next++;
    }
}

}
