// The calls on files, directories and descriptors, which `src/guest/files/` answers.
// Every system call that no file here defines comes from `absent.c`.
#include "lab.h"
#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wasi/api.h>

#define TEXT(address) ((const char *)(address))

// The calls under WASI's names give the errno itself, and their result through a pointer.
static __wasi_errno_t failure(long long result) { return result < 0 ? -result : 0; }

int __syscall_openat(int folder, intptr_t path, int flags, ...) { return path ? mpilab_open(folder, TEXT(path), flags) : -EFAULT; }
__wasi_errno_t __wasi_fd_close(__wasi_fd_t fd) { return failure(mpilab_close(fd)); }
__wasi_errno_t __wasi_fd_sync(__wasi_fd_t fd) { return failure(mpilab_sync(fd)); }
int __syscall_fdatasync(int fd) { return mpilab_sync(fd); }
int __syscall_dup(int fd) { return mpilab_duplicate(fd, 0, 0); }
int __syscall_dup3(int fd, int wanted, int flags) { return mpilab_duplicate(fd, wanted, 1); }
int __syscall_ftruncate64(int fd, off_t size) { return mpilab_resize(fd, size); }
int __syscall_fadvise64(int fd, off_t offset, off_t length, int advice) { return -failure(mpilab_flags(fd, -1)); }

int __syscall_fcntl64(int fd, int command, ...) {
    va_list rest;
    va_start(rest, command);
    int argument = va_arg(rest, int);
    va_end(rest);
    switch (command) {
    case F_DUPFD:
    case F_DUPFD_CLOEXEC:
        return mpilab_duplicate(fd, argument, 0);
    case F_GETFL:
        return mpilab_flags(fd, -1);
    case F_SETFL:
        return -failure(mpilab_flags(fd, argument));
    case F_GETFD:
    case F_SETFD:
        return -failure(mpilab_flags(fd, -1));
    default:
        unsupported("locks on files");
    }
}

__wasi_errno_t __wasi_fd_seek(__wasi_fd_t fd, __wasi_filedelta_t offset, __wasi_whence_t whence, __wasi_filesize_t *at) {
    return failure(*at = mpilab_seek(fd, offset, whence));
}

// `pread` and `pwrite` pass one part. For `preadv` and `pwritev` that makes a short transfer, which is allowed.
__wasi_errno_t __wasi_fd_pread(__wasi_fd_t fd, const __wasi_iovec_t *parts, size_t count, __wasi_filesize_t at, __wasi_size_t *done) {
    while (count > 1 && !parts->buf_len) parts++, count--;
    return failure(*done = count ? mpilab_read_at(fd, parts->buf, parts->buf_len, at) : 0);
}

__wasi_errno_t __wasi_fd_pwrite(__wasi_fd_t fd, const __wasi_ciovec_t *parts, size_t count, __wasi_filesize_t at, __wasi_size_t *done) {
    while (count > 1 && !parts->buf_len) parts++, count--;
    return failure(*done = count ? mpilab_write_at(fd, parts->buf, parts->buf_len, at) : 0);
}

// Everything belongs to the user, and dates from the start of the run.
static int describe(int folder, const char *path, struct stat *status) {
    long long found[2];
    int sort = mpilab_status(folder, path, found);
    if (sort < 0) return sort;
    struct timespec time = {.tv_sec = mpilab_started};
    *status = (struct stat){
        .st_dev = 1, .st_ino = found[0], .st_mode = DTTOIF(sort) | (sort == DT_DIR ? 0755 : 0644), .st_nlink = 1,
        .st_uid = getuid(), .st_gid = getgid(), .st_size = found[1], .st_blksize = 4096, .st_blocks = (found[1] + 511) / 512,
        .st_atim = time, .st_mtim = time, .st_ctim = time,
    };
    return 0;
}

int __syscall_fstat64(int fd, intptr_t into) { return describe(fd, NULL, (struct stat *)into); }
int __syscall_stat64(intptr_t path, intptr_t into) { return path ? describe(AT_FDCWD, TEXT(path), (struct stat *)into) : -EFAULT; }
int __syscall_lstat64(intptr_t path, intptr_t into) { return __syscall_stat64(path, into); }

int __syscall_newfstatat(int folder, intptr_t path, intptr_t into, int flags) {
    return describe(folder, flags & AT_EMPTY_PATH && !*TEXT(path) ? NULL : TEXT(path), (struct stat *)into);
}

int __syscall_faccessat(int folder, intptr_t path, int wanted, int flags) {
    struct stat status;
    int result = path ? describe(folder, TEXT(path), &status) : -EFAULT;
    return !result && wanted & X_OK && !S_ISDIR(status.st_mode) ? -EACCES : result;
}

// There are no links, which `realpath` learns this way.
int __syscall_readlinkat(int folder, intptr_t path, intptr_t into, size_t room) {
    return __syscall_faccessat(folder, path, F_OK, 0) ?: -EINVAL;
}

int __syscall_truncate64(intptr_t path, off_t size) {
    int fd = mpilab_open(AT_FDCWD, TEXT(path), O_WRONLY);
    if (fd < 0) return fd;
    int result = mpilab_resize(fd, size);
    mpilab_close(fd);
    return result;
}

int __syscall_fallocate(int fd, int mode, off_t offset, off_t length) {
    struct stat status;
    return describe(fd, NULL, &status) ?: status.st_size < offset + length ? mpilab_resize(fd, offset + length) : 0;
}

int __syscall_getdents64(int fd, intptr_t into, size_t room) {
    struct dirent *entry = (struct dirent *)into;
    long long found[2];
    int sort = room < sizeof *entry ? -EINVAL : mpilab_next_entry(fd, entry->d_name, found);
    if (sort <= 0) return sort;
    entry->d_ino = found[0];
    entry->d_off = 1;
    entry->d_type = sort;
    return entry->d_reclen = sizeof *entry;
}

int __syscall_mkdirat(int folder, intptr_t path, int mode) { return mpilab_make_directory(folder, TEXT(path)); }
int __syscall_unlinkat(int folder, intptr_t path, int flags) { return mpilab_remove(folder, TEXT(path), flags & AT_REMOVEDIR); }
int __syscall_rmdir(intptr_t path) { return mpilab_remove(AT_FDCWD, TEXT(path), 1); }
int __syscall_chdir(intptr_t path) { return mpilab_change_directory(AT_FDCWD, TEXT(path)); }
int __syscall_fchdir(int folder) { return mpilab_change_directory(folder, "."); }
int __syscall_getcwd(intptr_t into, size_t room) { return mpilab_directory((char *)into, room); }

int __syscall_renameat(int folder, intptr_t path, int new_folder, intptr_t new_path) {
    return mpilab_rename(folder, TEXT(path), new_folder, TEXT(new_path));
}
