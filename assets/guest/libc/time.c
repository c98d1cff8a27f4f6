// Clocks, sleep and the calendar. The time zone is UTC.
#include "lab.h"
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

int __secs_to_tm(long long seconds, struct tm *parts);
long long __tm_to_secs(const struct tm *parts);
void mpilab_cancellation_point(void) WEAK;

enum { TICKS_PER_SECOND = 100 };

// Waiting in MPI counts, as it does with MPICH, which polls.
static double processor_seconds(void) {
    double seconds = mpilab_clock() - mpilab_started - mpilab_slept();
    return seconds > 0 ? seconds : 0;
}

static int is_of_processor(clockid_t clock) { return clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID; }

static double seconds_on(clockid_t clock) { return is_of_processor(clock) ? processor_seconds() : mpilab_clock(); }

int __clock_gettime(clockid_t clock, struct timespec *now) {
    long long nanoseconds = is_of_processor(clock) ? (long long)(processor_seconds() * 1e9) : mpilab_nanoseconds();
    *now = (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
    return 0;
}

int __clock_nanosleep(clockid_t clock, int flags, const struct timespec *wanted, struct timespec *left) {
    if (wanted->tv_sec < 0 || wanted->tv_nsec < 0 || wanted->tv_nsec >= 1000000000) return EINVAL;
    double seconds = wanted->tv_sec + wanted->tv_nsec / 1e9 - (flags & TIMER_ABSTIME ? seconds_on(clock) : 0);
    if (seconds < 0) seconds = 0;
    if (mpilab_cancellation_point) mpilab_cancellation_point();
    mpilab_sleep(seconds);
    if (mpilab_cancellation_point) mpilab_cancellation_point();
    return 0;
}

WEAK __attribute__((alias("__clock_gettime"))) typeof(clock_gettime) clock_gettime;
WEAK __attribute__((alias("__clock_nanosleep"))) typeof(clock_nanosleep) clock_nanosleep;

WEAK int clock_getres(clockid_t clock, struct timespec *resolution) {
    if (resolution) *resolution = (struct timespec){0, 1000};
    return 0;
}

WEAK clock_t clock(void) { return processor_seconds() * CLOCKS_PER_SEC; }

WEAK clock_t times(struct tms *used) {
    if (used) *used = (struct tms){.tms_utime = processor_seconds() * TICKS_PER_SECOND};
    return mpilab_clock() * TICKS_PER_SECOND;
}

int __syscall_getrusage(int who, intptr_t into) {
    extern char __global_base, *sbrk(intptr_t);
    double seconds = who == RUSAGE_CHILDREN ? 0 : processor_seconds();
    *(struct rusage *)into = (struct rusage){
        .ru_utime = {seconds, (seconds - (time_t)seconds) * 1e6},
        .ru_maxrss = (sbrk(0) - &__global_base) / 1024,
    };
    return 0;
}

double emscripten_date_now(void) { return mpilab_clock() * 1000; }
double emscripten_get_now(void) { return mpilab_clock() * 1000; }

void _gmtime_js(time_t seconds, struct tm *parts) {
    *parts = (struct tm){0};
    __secs_to_tm(seconds, parts);
}

time_t _timegm_js(struct tm *parts) {
    time_t seconds = __tm_to_secs(parts);
    _gmtime_js(seconds, parts);
    return seconds;
}

void _localtime_js(time_t seconds, struct tm *parts) { _gmtime_js(seconds, parts); }
time_t _mktime_js(struct tm *parts) { return _timegm_js(parts); }

void _tzset_js(long *offset, int *has_summer_time, char *name, char *summer_name) {
    *offset = *has_summer_time = 0;
    memcpy(name, "UTC", 4);
    memcpy(summer_name, "UTC", 4);
}
