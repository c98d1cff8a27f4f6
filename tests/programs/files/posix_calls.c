// ranks: 1
// with: numbers.txt
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FAILS(call, code) printf("%s: %s\n", #call, (errno = 0, (call) < 0 && errno == code) ? #code : "?")

static void show(const char *path) {
    char text[64] = "";
    FILE *file = fopen(path, "r");
    size_t length = fread(text, 1, sizeof text - 1, file);
    for (size_t at = 0; at < length; at++) text[at] = text[at] < ' ' ? '.' : text[at];
    printf("%s holds %s, end %d\n", path, text, feof(file));
    fclose(file);
}

int main(int argc, char **argv) {
    char text[4096] = "";
    int count;
    double first;
    struct stat status;
    struct dirent **entries;
    MPI_Init(&argc, &argv);
    if (freopen("numbers.txt", "r", stdin) && scanf("%d %lf", &count, &first) == 2) printf("%d %g at %ld\n", count, first, ftell(stdin));

    mkdir("results", 0755);
    printf("chdir %d", chdir("results"));
    printf(" to %s\n", strrchr(getcwd(text, sizeof text), '/'));
    int fd = open("a", O_RDWR | O_CREAT | O_EXCL, 0644), twin = dup(fd);
    write(fd, "abc", 3);
    lseek(twin, 2, SEEK_CUR);
    write(fd, "def", 3);
    pwrite(fd, "X", 1, 1);
    ftruncate(twin, 7);
    close(twin);
    fstat(fd, &status);
    printf("%ld bytes, regular %d, read %zd\n", (long)status.st_size, S_ISREG(status.st_mode), pread(fd, text, 99, 5));
    FILE *log = fopen("a", "a+");
    fputs("++", log);
    printf("appended up to %ld\n", ftell(log));
    fclose(log);
    rename("a", "b");
    show("../results/b");

    int kept = (fflush(stdout), dup(1));
    dup2(open("c", O_WRONLY | O_CREAT | O_TRUNC, 0644), 1);
    printf("hidden");
    fflush(stdout);
    dup2(kept, 1);
    show("c");
    count = scandir(".", &entries, NULL, alphasort);
    for (int index = 0; index < count; index++) printf("%s%c", entries[index]->d_name, index + 1 < count ? ' ' : '\n');

    FAILS(open("a", O_RDONLY), ENOENT);
    FAILS(open("b", O_WRONLY | O_CREAT | O_EXCL, 0644), EEXIST);
    FAILS(open(".", O_WRONLY), EISDIR);
    FAILS(access("b/x", F_OK), ENOTDIR);
    FAILS(write(open("b", O_RDONLY), "x", 1), EBADF);
    FAILS(lseek(fd, -1, SEEK_SET), EINVAL);
    FAILS(rmdir("../results"), ENOTEMPTY);
    FAILS(close(99), EBADF);
    printf("removed %d %d, still read %zd\n", unlink("b"), remove("c"), pread(fd, text, 99, 0));
    chdir("..");
    printf("removed %d\n", remove("results"));

    FILE *scratch = tmpfile();
    fprintf(scratch, "%d", 42);
    rewind(scratch);
    if (fscanf(scratch, "%d", &count) == 1) printf("scratch %d\n", count);
    printf("null %zd %zd, random %zd\n", write(open("/dev/null", O_WRONLY), "xy", 2), read(open("/dev/null", O_RDONLY), text, 9),
           read(open("/dev/urandom", O_RDONLY), text, 9));
    MPI_Finalize();
}
