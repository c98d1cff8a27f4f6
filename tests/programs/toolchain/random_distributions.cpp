// ranks: 1
#include <algorithm>
#include <cstdio>
#include <mpi.h>
#include <random>

template <class Engine> void sample(Engine engine) {
    std::uniform_int_distribution<int> die(-3, 6);
    std::uniform_int_distribution<long> wide(0, 1L << 50);
    std::uniform_real_distribution<double> real(1, 2);
    std::normal_distribution<double> normal(10, 2);
    for (int round = 0; round < 3; round++) {
        printf("%d", die(engine));
        printf(" %ld", wide(engine));
        printf(" %.9f", real(engine));
        printf(" %d", std::bernoulli_distribution(0.5)(engine));
        printf(" %.9f", std::exponential_distribution<double>(2)(engine));
        printf(" %.9f\n", normal(engine));
    }
    for (int count : {7, 8}) {
        int cards[] = {0, 1, 2, 3, 4, 5, 6, 7};
        std::shuffle(cards, cards + count, engine);
        for (int card : cards) printf("%d", card);
        std::random_shuffle(cards, cards + count);
        for (int card : cards) printf(" %d", card);
        puts("");
    }
}

int main() {
    MPI_Init(nullptr, nullptr);
    sample(std::mt19937(42));
    sample(std::mt19937_64(42));
    sample(std::default_random_engine());
    MPI_Finalize();
}
