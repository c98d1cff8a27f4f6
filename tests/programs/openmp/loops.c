// ranks: 1
// threads: 3
// flags: OMP_SCHEDULE=static,2 OMP_CANCELLATION=true
#include <mpi.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 14 };
static char owner[N + 1];

#define PRAGMA(text) _Pragma(#text)
#define OWNERS(...)                                                      \
    PRAGMA(omp parallel for __VA_ARGS__)                                 \
    for (int i = 0; i < N; i++) owner[i] = '0' + omp_get_thread_num();   \
    printf("%s %s\n", owner, #__VA_ARGS__)

#define SUM(Index, ...)                                                          \
    {                                                                            \
        long sum = 0, last = 0;                                                  \
        PRAGMA(omp parallel for reduction(+ : sum) lastprivate(last) __VA_ARGS__) \
        for (Index i = 1000; i > 5; i -= 3) sum += last = i;                     \
        printf("%ld %ld %s\n", sum, last, #__VA_ARGS__);                         \
    }

static void orphan(int *into) {
#pragma omp for
    for (int i = 0; i < 2; i++) into[i] = omp_get_thread_num();
}

int main(int argc, char **argv) {
    int level;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
    printf("%s %s\n", getenv("OMP_NUM_THREADS"), getenv("OMP_SCHEDULE"));
    OWNERS(schedule(static));
    OWNERS(schedule(static, 4));
    OWNERS(schedule(static, 1000));
    OWNERS(schedule(auto));
    OWNERS(schedule(runtime));
    OWNERS(ordered);
    OWNERS(ordered schedule(static, 3));
    OWNERS(num_threads(9));
    OWNERS(if (argc > 9));
    omp_set_schedule(omp_sched_static, 0);
    OWNERS(schedule(runtime));
    SUM(unsigned, schedule(static, 7))
    SUM(int, schedule(dynamic))
    SUM(long, schedule(guided, 5))
    SUM(size_t, schedule(monotonic : dynamic, 50))
    SUM(short, schedule(simd : static))

#pragma omp parallel for collapse(2)
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 7; j++) owner[7 * i + j] = '0' + omp_get_thread_num();
    printf("%s collapse\n", owner);

    int alone[2], shared[2], sections[5] = {0}, final = 0, singles = 0, next = 0;
    orphan(alone);
#pragma omp parallel
    {
        orphan(shared);
#pragma omp for ordered schedule(dynamic) nowait
        for (int i = 0; i < N; i++) {
            if (i % 5 == 3) continue;
#pragma omp ordered
            owner[next++] = 'a' + i;
        }
#pragma omp sections lastprivate(final)
        {
#pragma omp section
            final = ++sections[0];
#pragma omp section
            final = sections[1] += 2;
#pragma omp section
            final = sections[2] += 3;
#pragma omp section
            final = sections[3] += 4;
        }
        for (int round = 0; round < 5; round++) {
#pragma omp single nowait
#pragma omp atomic
            singles++;
        }
    }
    printf("%.*s %d%d %d%d %d%d%d%d %d %d\n", next, owner, alone[0], alone[1], shared[0], shared[1], sections[0],
           sections[1], sections[2], sections[3], final, singles);

    static long paths[N][N];
#pragma omp parallel for ordered(2)
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i - 1, j + 1) depend(sink : i, j - 1)
            paths[i][j] = i && j ? paths[i - 1][j] + paths[i][j - 1] : 1;
#pragma omp ordered depend(source)
        }
    int running = 0, prefix[N];
#pragma omp parallel for reduction(inscan, + : running)
    for (int i = 0; i < N; i++) {
        running += i;
#pragma omp scan inclusive(running)
        prefix[i] = running;
    }
    printf("%ld %d %d\n", paths[N - 1][N - 1], prefix[5], prefix[N - 1]);

    int found = -1, passed = 0;
#pragma omp parallel
    {
#pragma omp for schedule(dynamic)
        for (long i = 0; i < 1L << 40; i++) {
            if (i == 77) {
                found = i;
#pragma omp cancel for
            }
#pragma omp cancellation point for
        }
        if (omp_get_thread_num() == 1) {
#pragma omp cancel parallel
        }
#pragma omp barrier
#pragma omp atomic
        passed++;
    }
    double product = 0;
#pragma omp target teams distribute parallel for num_teams(2) thread_limit(2) reduction(+ : product) map(owner, product)
    for (int i = 0; i < N; i++) product += i * i, owner[i] = 'a' + 2 * omp_get_team_num() + omp_get_thread_num();
    printf("%d %d %s %g\n", found, passed, owner, product);
    MPI_Finalize();
}
