// What a rank cannot do. Each call leaves an `unsupported` note and fails, so the program can go on.
// The system calls are weak: a definition in a file that is linked anyway, such as `files.c`, replaces one.
#include "lab.h"

#define SYSTEM_CALL(name, what, ...) \
    WEAK int __syscall_##name(__VA_ARGS__) { return mpilab_unsupported(what), -ENOSYS; }
#define FUNCTION(name, ...) \
    WEAK int name(__VA_ARGS__) { return unsupported(#name); }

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
SYSTEM_CALL(poll, "poll", address, int, int)
SYSTEM_CALL(setpriority, "setpriority", int, int, int)
SYSTEM_CALL(statfs64, "statfs", address, size_t, address)
SYSTEM_CALL(symlinkat, "symlink", address, int, address)
SYSTEM_CALL(utimensat, "utime", int, address, address, int)
SYSTEM_CALL(wait4, "wait", int, address, int, int)

FUNCTION(fork, void)
FUNCTION(vfork, void)
FUNCTION(execve, address, address, address)
FUNCTION(pclose, address)
FUNCTION(socket, int, int, int)
FUNCTION(bind, int, address, int)
FUNCTION(connect, int, address, int)
FUNCTION(listen, int, int)
FUNCTION(accept, int, address, address)
FUNCTION(getaddrinfo, address, address, address, address)

WEAK void *popen(address, address) { return unsupported("popen"), NULL; }
WEAK void *gethostbyname(address) { return unsupported("gethostbyname"), NULL; }
WEAK int _setitimer_js(int, double) { return mpilab_unsupported("alarm"), -ENOSYS; }
WEAK int _mmap_js(size_t, int, int, int, long, address, address) { return mpilab_unsupported("mmap of a file"), -ENOSYS; }
WEAK int _munmap_js(address, size_t, int, int, int, long) { return -EINVAL; }
WEAK int _msync_js(address, size_t, int, int, int, long) { return -EINVAL; }

// Linked in place of `pthread_create`, which the C library defines beside functions that do work.
int __wrap_pthread_create(address, address, address, address) { return mpilab_unsupported("threads"), EAGAIN; }
