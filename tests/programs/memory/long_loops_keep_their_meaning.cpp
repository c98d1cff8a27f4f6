// ranks: 1
// Long loops go on in functions of their own. Every way to leave one must still arrive with the right values.
#include <cstdio>
#include <mpi.h>
#include <stdexcept>
#include <vector>

static long first_multiple(long from, long of) {
    for (long i = from;; i++)
        if (i % of == 0) return i;
}

static long tree(int depth) {
    long sum = 0;
    for (int i = 0; i < 3000; i++) sum += i % 1500 == 1400 && depth ? tree(depth - 1) : i;
    return sum;
}

static void fail_at(int i, int limit) {
    if (i == limit) throw std::runtime_error("limit");
}

static void leaves_a_nest(int size) {
    int i, j = 0, k = 0;
    unsigned hash = 0;
    for (i = 0; i < 100 * size; i++) {
        for (j = 0; j < 40; j++) {
            if (j % 7 == 3) continue;
            for (k = 0; k < 2000; k++) {
                hash = hash * 31 + k;
                if (k == 1500 + j) break;
                if (i == 70 && j == 30 && k == 1200) goto done;
                if (i % 20 == 19 && j == 25 && k == 1100) goto next;
            }
        }
    next:
        hash ^= i;
    }
done:
    printf("%d %d %d %u\n", i, j, k, hash);
}

static void keeps_every_type(int size) {
    signed char tiny = 0;
    unsigned short small = 0;
    bool odd = false;
    float single = 0;
    double real = 0;
    std::vector<int> values(5000 * size, 2);
    for (int i = 0; i < 5000 * size; i++) {
        switch (i % 5) {
        case 0: tiny += 3; break;
        case 1: small += 999; continue;
        case 2: single += 0.5f; break;
        default: real += values[i] * 0.25;
        }
        odd = !odd;
    }
    printf("%d %d %d %g %g\n", tiny, small, odd, single, real);
}

static void is_left_by_an_exception(int size) {
    int i = 0, caught = 0;
    long sum = 0;
    try {
        for (; i < 100000; i++) {
            sum += i;
            fail_at(i, 5000 * size);
        }
    } catch (const std::exception &) {
        printf("%d %ld\n", i, sum);
    }
    for (i = 0; i < 3000; i++) {
        try {
            fail_at(i % 100, size);
        } catch (const std::exception &) {
            caught++;
        }
    }
    printf("%d\n", caught);
}

static void unwinds_past_a_handler(int size) {
    std::vector<long> sums(2);
    int i = 0;
    try {
        std::vector<int> outer(3, 1);
        for (; i < 100000; i++) {
            sums[i % 2] += outer[i % 3];
            {
                std::vector<int> inner(2, i);
                fail_at(inner[1], 4000 * size);
            }
            fail_at(i, 3000 * size);
        }
    } catch (const std::logic_error &) {
        puts("wrong handler");
    } catch (const std::runtime_error &) {
        printf("%d %ld %ld\n", i, sums[0], sums[1]);
    }
}

int main(int argc, char **argv) {
    int size;
    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    printf("%ld %ld\n", first_multiple(size, 100003), tree(2 + size));
    leaves_a_nest(size);
    keeps_every_type(size);
    is_left_by_an_exception(size);
    unwinds_past_a_handler(size);
    MPI_Finalize();
}
