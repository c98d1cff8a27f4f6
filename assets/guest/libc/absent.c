// What a rank cannot do. Each call leaves an `unsupported` note and fails, so the program can go on.
// The system calls are weak: a definition in a file that is linked anyway, such as `files.c`, replaces one.
#include "lab.h"
#include <wasi/api.h>

#define SYSTEM_CALL(name, what, ...) \
    WEAK int __syscall_##name(__VA_ARGS__) { return mpilab_unsupported(what), -ENOSYS; }
#define WASI_CALL(name, what, ...) \
    WEAK uint16_t __wasi_##name(__VA_ARGS__) { return mpilab_unsupported(what), ENOSYS; }
#define FUNCTION(name, ...) \
    WEAK int name(__VA_ARGS__) { return unsupported(#name); }

typedef intptr_t address;

SYSTEM_CALL(_newselect, "select", int, address, address, address, address)
SYSTEM_CALL(chdir, "chdir", address)
SYSTEM_CALL(chmod, "chmod", address, int)
SYSTEM_CALL(dup, "dup", int)
SYSTEM_CALL(dup3, "dup2", int, int, int)
SYSTEM_CALL(faccessat, "access", int, address, int, int)
SYSTEM_CALL(fadvise64, "posix_fadvise", int, long, long, int)
SYSTEM_CALL(fallocate, "posix_fallocate", int, int, long, long)
SYSTEM_CALL(fchdir, "fchdir", int)
SYSTEM_CALL(fchmod, "fchmod", int, int)
SYSTEM_CALL(fchmodat2, "fchmodat", int, address, int, int)
SYSTEM_CALL(fchown32, "fchown", int, int, int)
SYSTEM_CALL(fchownat, "chown", int, address, int, int, int)
SYSTEM_CALL(fdatasync, "fdatasync", int)
SYSTEM_CALL(fstat64, "fstat", int, address)
SYSTEM_CALL(fstatfs64, "fstatfs", int, size_t, address)
SYSTEM_CALL(ftruncate64, "ftruncate", int, long)
SYSTEM_CALL(getcwd, "getcwd", address, size_t)
SYSTEM_CALL(getdents64, "readdir", int, address, size_t)
SYSTEM_CALL(linkat, "link", int, address, int, address, int)
SYSTEM_CALL(lstat64, "lstat", address, address)
SYSTEM_CALL(mkdirat, "mkdir", int, address, int)
SYSTEM_CALL(mknodat, "mknod", int, address, int, int)
SYSTEM_CALL(mremap, "mremap", address, size_t, size_t, int, address)
SYSTEM_CALL(mprotect, "mprotect", size_t, size_t, int)
SYSTEM_CALL(newfstatat, "fstatat", int, address, address, int)
SYSTEM_CALL(pause, "pause", void)
SYSTEM_CALL(pipe, "pipe", address)
SYSTEM_CALL(pipe2, "pipe2", address, int)
SYSTEM_CALL(poll, "poll", address, int, int)
SYSTEM_CALL(readlinkat, "readlink", int, address, address, size_t)
SYSTEM_CALL(renameat, "rename", int, address, int, address)
SYSTEM_CALL(rmdir, "rmdir", address)
SYSTEM_CALL(setpriority, "setpriority", int, int, int)
SYSTEM_CALL(stat64, "stat", address, address)
SYSTEM_CALL(statfs64, "statfs", address, size_t, address)
SYSTEM_CALL(symlinkat, "symlink", address, int, address)
SYSTEM_CALL(truncate64, "truncate", address, long)
SYSTEM_CALL(unlinkat, "unlink", int, address, int)
SYSTEM_CALL(utimensat, "utime", int, address, address, int)
SYSTEM_CALL(wait4, "wait", int, address, int, int)

WASI_CALL(fd_pread, "pread", __wasi_fd_t, const __wasi_iovec_t *, size_t, __wasi_filesize_t, __wasi_size_t *)
WASI_CALL(fd_pwrite, "pwrite", __wasi_fd_t, const __wasi_ciovec_t *, size_t, __wasi_filesize_t, __wasi_size_t *)
WASI_CALL(fd_sync, "fsync", __wasi_fd_t)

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
