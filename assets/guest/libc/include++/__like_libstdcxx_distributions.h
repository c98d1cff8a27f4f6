// The published methods by which libstdc++ draws from these distributions, with its order of draws.
// L. Devroye, Non-Uniform Random Variate Generation, 1986, has those for whole numbers in chapter X.
#pragma once
#include <__random/generate_canonical.h>
#include <__random/normal_distribution.h>
#include <cmath>

namespace __like_libstdcxx {

const double __quarter_pi = 0.7853981633974483096, __root_of_half_pi = 1.2533141373155002512;

template <class _Real, class _Engine> _Real __uniform(_Engine &__engine) {
    return std::generate_canonical<_Real, std::numeric_limits<_Real>::digits>(__engine);
}

template <class _Engine> double __exponential(_Engine &__engine) { return -std::log(1 - __uniform<double>(__engine)); }

inline double __log_factorial(double __n) { return std::lgamma(__n + 1); }

// The method of Marsaglia and Tsang, with a scale of 1. `__normal` keeps the second number of each pair for the next call.
template <class _Real, class _Engine> _Real __gamma(_Engine &__engine, std::normal_distribution<_Real> &__normal, _Real __shape) {
    _Real __d = (__shape < 1 ? __shape + 1 : __shape) - _Real(1) / 3, __c = 1 / std::sqrt(9 * __d);
    for (;;) {
        _Real __x = __normal(__engine), __root = 1 + __c * __x, __cube = __root * __root * __root;
        if (__root <= 0) continue;
        _Real __u = __uniform<_Real>(__engine);
        bool __is_squeezed = __u <= 1 - 0.0331 * __x * __x * __x * __x;
        if (!__is_squeezed && std::log(__u) > 0.5 * __x * __x + __d * (1.0 - __cube + std::log(__cube))) continue;
        if (__shape >= 1) return __d * __cube;
        while ((__u = __uniform<_Real>(__engine)) == 0) {}
        return std::pow(__u, 1 / __shape) * __d * __cube;
    }
}

// A small mean multiplies uniform numbers. A large one rejects from a hat of two half-normals, three points and a tail.
template <class _Engine> double __poisson(_Engine &__engine, std::normal_distribution<double> &__normal, double __mean) {
    if (__mean < 12) {
        double __count = 0, __least = std::exp(-__mean);
        for (double __product = 1; (__product *= __uniform<double>(__engine)) > __least;) __count++;
        return __count;
    }
    double __mode = std::floor(__mean);
    double __reach = std::round(std::fmax(6, std::fmin(__mode, std::sqrt(2 * __mode * std::log(32 * __mode / __quarter_pi)))));
    double __spread = 2 * __mode + __reach;
    double __left = std::sqrt(__mode) * __root_of_half_pi, __both = __left + std::sqrt(__quarter_pi * __spread) * std::exp(1 / __spread);
    double __body = __both + 2 + std::exp(1.0 / 78), __tail = 2 * __spread * std::exp(-__reach / __spread * (1 + __reach / 2)) / __reach;
    for (;;) {
        double __part = (__body + __tail) * __uniform<double>(__engine), __slack = __exponential(__engine), __step, __log_hat;
        if (__part <= __left) {
            double __x = __normal(__engine);
            __step = std::floor(-std::fabs(__x) * std::sqrt(__mode) - 1), __log_hat = -__x * __x / 2;
            if (__step < -__mode) continue;
        } else if (__part <= __both) {
            double __y = 1 + std::fabs(__normal(__engine)) * std::sqrt(__spread / 2);
            __step = std::ceil(__y), __log_hat = __y * (2 - __y) / __spread;
            if (__step > __reach) continue;
        } else if (__part <= __body) {
            __step = std::fmin(1, std::ceil(__part - __both) - 2), __log_hat = __step == 1 ? 1.0 / 78 : 0;
        } else {
            double __y = __reach + __exponential(__engine) * 2 * __spread / __reach;
            __step = std::ceil(__y), __log_hat = -__reach / __spread * (1 + __y / 2);
        }
        double __log_chance = __step * std::log(__mean) + __log_factorial(__mode) - __log_factorial(__mode + __step);
        if (__log_hat - __slack <= __log_chance) return __mode + __step;
    }
}

// Counts successes by the waiting times between them.
template <class _Engine> double __few_successes(_Engine &__engine, double __trials, double __chance) {
    double __count = 0, __waited = 0, __patience = -std::log(1 - __chance);
    while (__count < __trials && (__waited += __exponential(__engine) / (__trials - __count)) <= __patience) __count++;
    return __count;
}

// For a whole mean, from a hat of a half-normal and a tail on each side.
template <class _Engine>
double __many_successes(_Engine &__engine, std::normal_distribution<double> &__normal, double __trials, double __mean) {
    double __p = __mean / __trials, __q = 1 - __p, __rest = __trials - __mean, __variance = __mean * __q;
    // Each pair has the upper side first.
    double __logs[] = {std::log(32 * __mean / (81 * __quarter_pi * __q)), std::log(32 * __trials * __q / (__quarter_pi * __p))};
    double __reach[2], __width[2], __area[4];
    for (int __side = 0; __side < 2; __side++) {
        double __d = __reach[__side] = std::round(std::fmax(1, std::sqrt(__variance * __logs[__side])));
        double __s = __width[__side] = std::sqrt(__variance) * (1 + __d / (4 * (__side ? __trials * __q : __mean)));
        __area[__side] = (__side ? 1 : std::exp(2 * __d / __mean)) * __s * __root_of_half_pi;
        __area[2 + __side] = (__side ? 1 : std::exp(__d / (__trials * __q))) * 2 * __s * __s / __d * std::exp(-__d * __d / (2 * __s * __s));
    }
    for (;;) {
        double __left = (__area[0] + __area[1] + __area[2] + __area[3]) * __uniform<double>(__engine), __y, __log_hat;
        int __part = 0;
        while (__part < 3 && __left > __area[__part]) __left -= __area[__part++];
        double __d = __reach[__part % 2], __s = __width[__part % 2];
        if (__part < 2) {
            double __x = __normal(__engine);
            if ((__y = __s * std::fabs(__x)) >= __d) continue;
            __log_hat = -__x * __x / 2 + (__part ? 0 : 2 * __d / __mean);
        } else {
            __y = __d + 2 * __s * __s * __exponential(__engine) / __d;
            __log_hat = -__d * __y / (2 * __s * __s) + (__part == 2 ? __d / __rest : 0);
        }
        double __slack = __exponential(__engine), __step = std::floor(__part % 2 ? -__y : __y);
        if (__step < -__mean || __step > __rest) continue;
        double __log_chance = __log_factorial(__mean) + __log_factorial(__rest) - __log_factorial(__mean + __step) -
                              __log_factorial(__rest - __step) + __step * std::log(__p / __q);
        if (__log_hat - __slack <= __log_chance) return __mean + __step;
    }
}

template <class _Engine>
double __binomial(_Engine &__engine, std::normal_distribution<double> &__normal, double __trials, double __chance) {
    if (__chance > 0.5) return __trials - __binomial(__engine, __normal, __trials, 1 - __chance);
    if (__trials * __chance < 8) return __few_successes(__engine, __trials, __chance);
    double __mean = std::floor(__trials * __chance), __covered = __mean / __trials;
    double __count = __many_successes(__engine, __normal, __trials, __mean);
    return __count + __few_successes(__engine, __trials - __count, (__chance - __covered) / (1 - __covered));
}

}
