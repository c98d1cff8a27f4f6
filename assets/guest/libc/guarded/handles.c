// Guards what opens, closes and moves in files and directories.
#include "guarded.h"
#include <dirent.h>

#define ON_FILE(result, name) GUARD(result, name, (FILE *file), (file), file_at(file))

ON_FILE(int, fclose) ON_FILE(int, feof) ON_FILE(int, ferror) ON_FILE(int, fileno) ON_FILE(long, ftell) ON_FILE(off_t, ftello)
ON_FILE(void, rewind) ON_FILE(void, clearerr) ON_FILE(void, setlinebuf)
GUARD(FILE *, fopen, (const char *path, const char *mode), (path, mode), string_at(mode))
GUARD(FILE *, freopen, (const char *path, const char *mode, FILE *file), (path, mode, file), (string_at(mode), file_at(file)))
GUARD(int, fseek, (FILE *file, long offset, int whence), (file, offset, whence), file_at(file))
ALIAS(fseeko, fseek)
GUARD(int, fgetpos, (FILE *file, fpos_t *at), (file, at), (file_at(file), writes(at, sizeof *at)))
GUARD(int, fsetpos, (FILE *file, const fpos_t *at), (file, at), (file_at(file), reads(at, sizeof *at)))
GUARD(void, setbuf, (FILE *file, char *buffer), (file, buffer), file_at(file))
GUARD(int, setvbuf, (FILE *file, char *buffer, int mode, size_t size), (file, buffer, mode, size), file_at(file))

GUARD(struct dirent *, readdir, (DIR *directory), (directory), file_at(directory))
GUARD(void, rewinddir, (DIR *directory), (directory), file_at(directory))
GUARD(DIR *, opendir, (const char *path), (path), string_at(path))
int __lab_closedir(DIR *directory) { return directory ? closedir(directory) : (errno = EINVAL, -1); }
