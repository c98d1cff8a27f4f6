// The calls on paths and file positions. A rank has only its three standard streams.
// Every system call that no file here defines comes from `absent.c`.
#include "lab.h"
#include <wasi/api.h>

int __syscall_openat(int folder, intptr_t path, int flags, ...) {
    mpilab_unsupported("opening files");
    return -ENOENT;
}

int __syscall_fcntl64(int fd, int command, ...) { return fd <= 2 ? 0 : -EBADF; }

__wasi_errno_t __wasi_fd_close(__wasi_fd_t fd) { return fd <= 2 ? 0 : EBADF; }

__wasi_errno_t __wasi_fd_seek(__wasi_fd_t fd, __wasi_filedelta_t offset, __wasi_whence_t whence, __wasi_filesize_t *at) {
    return fd <= 2 ? ESPIPE : EBADF;
}
