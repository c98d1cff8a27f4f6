// What `std::atomic::wait`, `latch`, `barrier` and `counting_semaphore` sleep in. libc++'s own would poll for ever, and
// hide a deadlock.
#include "threads.h"
// As in a program, where it decides the width of the word below.
#define __linux__
#include <atomic>

_LIBCPP_BEGIN_NAMESPACE_STD

using Word = const volatile __cxx_atomic_contention_t;

// For atomics of other sizes, a waiter compares this count of all their notifications.
static __cxx_contention_t notifications;

static void wait_on(const volatile void *address) { mpilab_wait_on(const_cast<void *>(address), FOR_ATOMIC, NEVER); }

static void wake(const volatile void *address, int count) {
    notifications++;
    mpilab_wake(const_cast<void *>(address), count);
}

void __cxx_atomic_notify_one(const volatile void *address) noexcept { wake(address, 1); }
void __cxx_atomic_notify_all(const volatile void *address) noexcept { wake(address, EVERYONE); }
__cxx_contention_t __libcpp_atomic_monitor(const volatile void *) noexcept { return notifications; }

void __libcpp_atomic_wait(const volatile void *address, __cxx_contention_t seen) noexcept {
    if (seen == notifications) wait_on(address);
}

void __cxx_atomic_notify_one(Word *address) noexcept { wake(address, 1); }
void __cxx_atomic_notify_all(Word *address) noexcept { wake(address, EVERYONE); }
__cxx_contention_t __libcpp_atomic_monitor(Word *address) noexcept { return __cxx_atomic_load(address, memory_order_relaxed); }

void __libcpp_atomic_wait(Word *address, __cxx_contention_t seen) noexcept {
    if (seen == __libcpp_atomic_monitor(address)) wait_on(address);
}

_LIBCPP_END_NAMESPACE_STD
