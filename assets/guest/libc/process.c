// What a rank can ask about itself and its machine.
#include "lab.h"
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>
#include <wasi/api.h>

enum { LAUNCHER_PID = 1000, USER_ID = 1000, STACK_BYTES = 8 << 20 };

static const char ENVIRONMENT[] = "HOME=/\0USER=student\0LANG=C.UTF-8";

static size_t environment_size(void) { return sizeof ENVIRONMENT + mpilab_omp_variables(NULL, 0); }

static void write_environment(char *text, size_t size) {
    memcpy(text, ENVIRONMENT, sizeof ENVIRONMENT);
    mpilab_omp_variables(text + sizeof ENVIRONMENT, size - sizeof ENVIRONMENT);
}

__wasi_errno_t __wasi_environ_sizes_get(__wasi_size_t *count, __wasi_size_t *size) {
    char text[*size = environment_size()];
    write_environment(text, *size);
    *count = 0;
    for (size_t at = 0; at < *size; at++) *count += !text[at];
    return 0;
}

__wasi_errno_t __wasi_environ_get(uint8_t **entries, uint8_t *text) {
    size_t size = environment_size();
    write_environment((char *)text, size);
    for (size_t at = 0; at < size; at += strlen((char *)text + at) + 1) *entries++ = text + at;
    return 0;
}

__wasi_errno_t __wasi_random_get(uint8_t *into, __wasi_size_t count) { return -mpilab_random(into, count); }

int __syscall_getpid(void) { return LAUNCHER_PID + 1 + mpilab_rank(); }
int __syscall_getppid(void) { return LAUNCHER_PID; }
int __syscall_getpgid(int pid) { return LAUNCHER_PID; }
int __syscall_getsid(int pid) { return LAUNCHER_PID; }
int __syscall_getuid32(void) { return USER_ID; }
int __syscall_geteuid32(void) { return USER_ID; }
int __syscall_getgid32(void) { return USER_ID; }
int __syscall_getegid32(void) { return USER_ID; }
int __syscall_getpriority(int which, int who) { return 20; }

// Linked in place of `getpid`, which the C library answers by itself with the same number on every rank.
int __wrap_getpid(void) { return __syscall_getpid(); }

int __syscall_uname(intptr_t into) {
    struct utsname *names = (struct utsname *)into;
    *names = (struct utsname){"Linux", "", "1", "MPI Lab", "wasm64"};
    return -mpilab_host_name(names->nodename, sizeof names->nodename);
}

int __syscall_umask(int wanted) {
    static int mask = 022;
    int old = mask;
    mask = wanted;
    return old;
}

int __syscall_prlimit64(int pid, int resource, intptr_t wanted, intptr_t current) {
    rlim_t limit = resource == RLIMIT_STACK ? STACK_BYTES : RLIM_INFINITY;
    if (current) *(struct rlimit *)current = (struct rlimit){limit, limit};
    return wanted && ((struct rlimit *)wanted)->rlim_cur > limit ? -EPERM : 0;
}

// Advice, and requests that a memory without paging meets anyway.
int __syscall_madvise(intptr_t start, size_t length, int advice) { return 0; }
int __syscall_mlock(intptr_t start, size_t length) { return 0; }
int __syscall_munlock(intptr_t start, size_t length) { return 0; }
int __syscall_mlockall(int flags) { return 0; }
int __syscall_sync(void) { return 0; }
size_t emscripten_get_heap_max(void) { return __builtin_wasm_memory_size(0) << 16; }

// A rank sees a processor for each of the threads that the run asks for.
WEAK int sched_getcpu(void) { return 0; }
WEAK int get_nprocs(void) { return mpilab_cores(); }
WEAK int sched_getaffinity(pid_t pid, size_t size, cpu_set_t *set) {
    memset(set, 0, size);
    for (int core = mpilab_cores(); core--;) CPU_SET_S(core, size, set);
    return 0;
}
WEAK int __sched_cpucount(size_t size, const cpu_set_t *set) {
    int count = 0;
    for (size_t at = 0; at < size; at++) count += __builtin_popcount(((const unsigned char *)set)[at]);
    return count;
}

void __call_sighandler(void (*handler)(int), int signal) { handler(signal); }
void _emscripten_runtime_keepalive_clear(void) {}

// There is no shell. These are the whole commands whose effect on Linux is known: `sleep` with a number of seconds, and
// two that courses bring from Windows.
int _emscripten_system(const char *command) {
    char name[8], rest[2], what[128];
    double seconds;
    int end = 0;
    if (!command) return 1;
    if (sscanf(command, " sleep%*[ ]%lf%n", &seconds, &end) == 1 && seconds >= 0) {
        end += command[end] == 's';
        end += strspn(command + end, " ");
        end += command[end] == ';';
        if (sscanf(command + end, "%1s", rest) == EOF) return mpilab_sleep(seconds);
    }
    if (sscanf(command, "%7s%1s", name, rest) == 1 && (!strcasecmp(name, "pause") || !strcasecmp(name, "cls"))) {
        fprintf(stderr, "sh: 1: %s: not found\n", name);
        return 127 << 8;
    }
    snprintf(what, sizeof what, "system(\"%.100s\")", command);
    unsupported(what);
}
