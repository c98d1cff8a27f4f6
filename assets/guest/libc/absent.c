// What a rank cannot do. Each call ends the run with an `unsupported` error.
// They are weak: a definition in the program, or in a file that is linked anyway, replaces one.
#include "lab.h"
#include <sys/select.h>

#define SYSTEM_CALL(name, what, ...) \
    WEAK int __syscall_##name(__VA_ARGS__) { unsupported(what); }
#define FUNCTION(result, name, ...) \
    WEAK result name(__VA_ARGS__) { unsupported(#name); }

typedef intptr_t address;

SYSTEM_CALL(_newselect, "select", int, address, address, address, address)
SYSTEM_CALL(chmod, "chmod", address, int)
SYSTEM_CALL(fchmod, "fchmod", int, int)
SYSTEM_CALL(fchmodat2, "fchmodat", int, address, int, int)
SYSTEM_CALL(fchown32, "fchown", int, int, int)
SYSTEM_CALL(fchownat, "chown", int, address, int, int, int)
SYSTEM_CALL(fstatfs64, "fstatfs", int, size_t, address)
SYSTEM_CALL(linkat, "link", int, address, int, address, int)
SYSTEM_CALL(mknodat, "mknod", int, address, int, int)
SYSTEM_CALL(mremap, "mremap", address, size_t, size_t, int, address)
SYSTEM_CALL(mprotect, "mprotect", size_t, size_t, int)
SYSTEM_CALL(pause, "pause", void)
SYSTEM_CALL(pipe, "pipe", address)
SYSTEM_CALL(pipe2, "pipe2", address, int)
SYSTEM_CALL(setpriority, "setpriority", int, int, int)
SYSTEM_CALL(statfs64, "statfs", address, size_t, address)
SYSTEM_CALL(symlinkat, "symlink", address, int, address)
SYSTEM_CALL(utimensat, "utime", int, address, address, int)
SYSTEM_CALL(wait4, "wait", int, address, int, int)

FUNCTION(int, fork, void)
FUNCTION(int, vfork, void)
FUNCTION(int, execve, address, address, address)
FUNCTION(int, posix_spawn, address, address, address, address, address, address)
FUNCTION(address, popen, address, address)
FUNCTION(int, pclose, address)
FUNCTION(int, socket, int, int, int)
FUNCTION(int, bind, int, address, int)
FUNCTION(int, connect, int, address, int)
FUNCTION(int, listen, int, int)
FUNCTION(int, accept, int, address, address)
FUNCTION(int, getaddrinfo, address, address, address, address)
FUNCTION(address, gethostbyname, address)

WEAK int _setitimer_js(int, double milliseconds) { return milliseconds ? unsupported("alarm"), 0 : 0; }
WEAK int _mmap_js(size_t, int, int, int, long, address, address) { unsupported("mmap of a file"); }
WEAK int _munmap_js(address, size_t, int, int, int, long) { return -EINVAL; }
WEAK int _msync_js(address, size_t, int, int, int, long) { return -EINVAL; }

// Programs nap with these, and may not watch descriptors.
WEAK int __syscall_poll(address, int count, int milliseconds) {
    if (count || milliseconds < 0) unsupported("poll");
    return mpilab_sleep(milliseconds / 1e3);
}

WEAK int select(int count, fd_set *reading, fd_set *writing, fd_set *failing, struct timeval *time) {
    if ((count && (reading || writing || failing)) || !time) unsupported("select");
    mpilab_sleep(time->tv_sec + time->tv_usec / 1e6);
    *time = (struct timeval){0};
    return 0;
}
