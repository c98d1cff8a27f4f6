// Guards the transfers on descriptors.
#include "guarded.h"
#include <unistd.h>

static ssize_t stored(void *to, ssize_t length) { return mpilab_check(to, length > 0 ? length : 0, WRITE), length; }

ssize_t __lab_read(int fd, void *to, size_t room) { return stored(to, read(fd, to, room)); }
ssize_t __lab_pread(int fd, void *to, size_t room, off_t at) { return stored(to, pread(fd, to, room, at)); }
GUARD(ssize_t, write, (int fd, const void *from, size_t size), (fd, from, size), reads(from, size))
GUARD(ssize_t, pwrite, (int fd, const void *from, size_t size, off_t at), (fd, from, size, at), reads(from, size))
