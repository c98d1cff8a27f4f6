// Reading and writing on descriptors. musl calls these under WASI's names, and wants an errno back.
#include "lab.h"
#include <wasi/api.h>

__wasi_errno_t __wasi_fd_write(__wasi_fd_t fd, const __wasi_ciovec_t *parts, size_t count, __wasi_size_t *done) {
    *done = 0;
    for (size_t index = 0; index < count; index++) {
        long long written = parts[index].buf_len ? mpilab_write(fd, parts[index].buf, parts[index].buf_len) : 0;
        if (written < 0) return *done ? 0 : -written;
        *done += written;
        if (written < parts[index].buf_len) break;
    }
    return 0;
}

__wasi_errno_t __wasi_fd_read(__wasi_fd_t fd, const __wasi_iovec_t *parts, size_t count, __wasi_size_t *done) {
    *done = 0;
    for (size_t index = 0; index < count; index++) {
        long long got = parts[index].buf_len ? mpilab_read(fd, parts[index].buf, parts[index].buf_len) : 0;
        if (got < 0) return *done ? 0 : -got;
        *done += got;
        if (got < parts[index].buf_len) break;
    }
    return 0;
}

// Under mpirun the standard streams are pipes, not terminals.
int __syscall_ioctl(int fd, int request, ...) { return -ENOTTY; }
__wasi_errno_t __wasi_fd_fdstat_get(__wasi_fd_t fd, __wasi_fdstat_t *status) {
    *status = (__wasi_fdstat_t){.fs_filetype = __WASI_FILETYPE_UNKNOWN};
    return 0;
}

// The C and C++ libraries report their own failures through these.
static void report(const char *text) {
    mpilab_write(2, text, strlen(text));
    mpilab_write(2, "\n", 1);
}
void emscripten_err(const char *text) { report(text); }
void emscripten_console_error(const char *text) { report(text); }
