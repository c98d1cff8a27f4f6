// ranks: 2
// args: 41
/* Only stdio.h is included, and functions are called before they are defined. */
#include <mpi.h>
#include <stdio.h>

long strtol();

void main(argc, argv, environment) int argc; char **argv, **environment; {
    char host[64], *text;
    long now;
    MPI_Init(&argc, &argv);
    srand(time(0) > 0 && time(&now) > 0);
    sleep(0);
    usleep(10);
    text = malloc(8);
    strcpy(text, "seven");
    printf("%d %d %g %d\n", atoi(argv[1]) + 1, (int)strlen(text), sqrt(2.25), rand());
    printf("%ld %d %d\n", strtol("ff", 0, 16), gethostname(host, 64), getpid() > 0);
    greet(text, 3);
    printf("%d\n", *environment != 0);
    MPI_Finalize();
    exit(0);
}

void greet(char *whom, int times) {
    if (!times) return;
    printf("%s %d\n", whom, times);
}
