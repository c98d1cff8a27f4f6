// ranks: 2
// threads: 4
#include <complex.h>
#include <mpi.h>
#include <omp.h>
#include <stdio.h>

static int own = 5;
#pragma omp threadprivate(own)

typedef struct {
    int value, where;
} Least;
#pragma omp declare reduction(least : Least : omp_out = omp_in.value < omp_out.value ? omp_in : omp_out) \
    initializer(omp_priv = (Least){1000, -1})

#define TEN(each, p) each(p##0) each(p##1) each(p##2) each(p##3) each(p##4) each(p##5) each(p##6) each(p##7) each(p##8) each(p##9)
#define MANY(each) TEN(each, a) TEN(each, b) TEN(each, c) TEN(each, d) TEN(each, e) TEN(each, f) TEN(each, g) TEN(each, h)
#define DECLARE(name) int name = __COUNTER__;
#define ADD(name) +name

static void variables(void) {
    MANY(DECLARE)
    int all = 0, kept = 1, copies = 0, told = 0;
    double half = 0.5;
    own = 7;
#pragma omp parallel firstprivate(kept, half) copyin(own) reduction(+ : all, copies, told)
    {
        all += 0 MANY(ADD);
        copies += own + 2 * half + kept++;
        own = 10 * omp_get_thread_num();
        int secret;
#pragma omp single copyprivate(secret)
        secret = 42;
        told += secret;
    }
    int remembered[4];
#pragma omp parallel
    remembered[omp_get_thread_num()] = own;
    printf("%d %d %d %d, own %d %d %d\n", all, kept, copies, told, own, remembered[1], remembered[3]);
}

static void reductions(int n) {
    int histogram[4] = {0}, rows[n], *part = rows, most = 0, every = 1;
    Least least = {1000, -1};
    rows[0] = rows[1] = rows[2] = 1;
#pragma omp parallel for reduction(+ : histogram) reduction(* : part[1 : n - 1]) reduction(max : most) \
    reduction(&& : every) reduction(least : least)
    for (int i = 1; i < 20; i++) {
        int value = i * 7 % 23;
        histogram[value % 4]++;
        part[1 + i % 2] *= 2;
        most = value > most ? value : most;
        every = every && value;
        if (value < least.value) least = (Least){value, i};
    }
    printf("%d %d, %d %d %d, %d %d, %d at %d\n", histogram[0], histogram[3], rows[0], rows[1], rows[2], most, every,
           least.value, least.where);
}

static void exclusion(void) {
    char small = 0;
    float single = 0;
    long double wide = 0;
    double complex turn = 1;
    int ticket = 0, tickets = 0, named = 0, locked = 0, depth = 0, flag = 0, data = 0, seen = 0, highest = 0;
    omp_lock_t lock;
    omp_nest_lock_t nest;
    omp_init_lock(&lock);
    omp_init_nest_lock(&nest);
#pragma omp parallel reduction(+ : tickets)
    {
        int mine, thread = omp_get_thread_num();
#pragma omp atomic
        small += 3;
#pragma omp atomic update
        single -= 0.25f;
#pragma omp atomic
        wide += 1.5L;
#pragma omp critical
        turn *= 1 + I;
#pragma omp atomic capture
        mine = ticket++;
        tickets += 1 << mine;
#pragma omp atomic compare
        if (highest < thread) { highest = thread; }
        for (int i = 0; i < 5000; i++) {
#pragma omp critical(name)
            named++;
        }
        while (!omp_test_lock(&lock)) continue;
        locked++;
        omp_unset_lock(&lock);
        omp_set_nest_lock(&nest);
        depth += omp_test_nest_lock(&nest);
        omp_unset_nest_lock(&nest);
        omp_unset_nest_lock(&nest);
#pragma omp masked filter(3)
        {
            data = 99;
#pragma omp atomic write seq_cst
            flag = 1;
        }
#pragma omp master
        {
            do {
#pragma omp atomic read seq_cst
                mine = flag;
            } while (!mine);
            seen = data;
        }
    }
    omp_destroy_lock(&lock);
    omp_destroy_nest_lock(&nest);
    printf("%d %g %Lg %g %d %d %d %d %d %d\n", small, single, wide, creal(turn), tickets, highest, named, locked, depth, seen);
}

static void nesting(void) {
    int sizes = 0, paths = 0;
#pragma omp parallel num_threads(2) reduction(+ : sizes, paths)
#pragma omp parallel num_threads(3) reduction(+ : sizes, paths)
    {
        sizes += 100 * omp_get_level() + 10 * omp_get_active_level() + omp_get_team_size(2);
        paths += 1 << (3 * omp_get_ancestor_thread_num(1) + omp_get_thread_num());
    }
    printf("%d %d %d %d %d\n", sizes, paths, omp_get_max_threads(), omp_in_parallel(), omp_get_team_size(1));
}

int main(int argc, char **argv) {
    int level;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
    variables();
    reductions(3);
    exclusion();
    nesting();
    omp_set_max_active_levels(2);
    omp_set_num_threads(5);
    nesting();
    nesting();
    MPI_Finalize();
}
