// ranks: 2
#include <mpi.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static jmp_buf back;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static void farewell(void) { puts("at exit"); }

int main(int argc, char **argv) {
    struct timeval day;
    struct rusage usage;
    char text[64];
    MPI_Init(&argc, &argv);
    double start = now();
    usleep(20000);
    nanosleep(&(struct timespec){0, 20000000}, NULL);
    printf("%d\n", system("sleep 0.02"));
    gettimeofday(&day, NULL);
    printf("%d %d %d\n", now() - start > 0.055, labs(day.tv_sec - time(NULL)) <= 1, clock() >= 0);
    printf("%d %d\n", getrusage(RUSAGE_SELF, &usage), getenv("NO_SUCH_VARIABLE") == NULL);
    setenv("SIZE", "12", 1);
    strftime(text, sizeof text, "%F %T %a %j", gmtime(&(time_t){951827696}));
    printf("%s %s\n", text, getenv("SIZE"));
    if (!setjmp(back)) longjmp(back, 1);
    atexit(farewell);
    MPI_Finalize();
}
