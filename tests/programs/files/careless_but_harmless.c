// ranks: 1
#include <mpi.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/time.h>

// The program's own names come before the library's.
double time = 1.5;
int read = 2;
int rewinddir(const char *text) { return -*text; }

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    char word[8] = "a,b", *missing = getenv("NO_SUCH_VARIABLE");
    FILE *file = fopen(missing, "r");
    printf("%d %d %s\n", file == NULL, errno, strerror(errno));
    file = fopen("absent.txt", "r");
    printf("%d %m, %s %d\n", errno, missing, snprintf(NULL, 0, "%d", 100));
    printf("%zu %d\n", fread(word, 1, argc - 1, file), fflush(file));
    for (char *token = strtok(word, ","); token; token = strtok(NULL, ",")) puts(token);
    printf("%d %d\n", select(0, NULL, NULL, NULL, &(struct timeval){0, 10}), poll(NULL, 0, 1));
    gettimeofday(&(struct timeval){0}, NULL);
    printf("%g %d %d\n", time, read, rewinddir("12"));
    MPI_Finalize();
}
