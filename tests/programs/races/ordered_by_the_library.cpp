// ranks: 1
// flags: -std=c++20
// prints: all is right
#include <atomic>
#include <barrier>
#include <cassert>
#include <future>
#include <iostream>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

constexpr int THREADS = 3;

struct Counted {
    int value = 1;
    ~Counted() { value = 0; }
};

static int from_static() {
    static std::vector<int> table(4, 1);
    return table[3];
}

int main() {
    std::once_flag once;
    std::mutex mutex;
    std::atomic<double> half{0};
    int made_once = 0, total = 0, rounds = 0, parts[THREADS] = {};
    std::barrier barrier(THREADS, [&]() noexcept { rounds += parts[0] + parts[1] + parts[2]; });
    std::vector<std::thread> threads;
    auto counted = std::make_shared<Counted>();
    std::weak_ptr<Counted> weak = counted;
    for (int number = 0; number < THREADS; number++) {
        threads.emplace_back([&, number, counted, weak]() mutable {
            std::call_once(once, [&] { made_once = 1; });
            int sum = made_once + from_static() + counted->value + weak.lock()->value;
            counted.reset();
            std::cout << "sum " << sum << std::endl;
            half += 0.5;
            for (int round = 0; round < 2; round++) {
                parts[number] = 1;
                barrier.arrive_and_wait();
            }
            std::lock_guard<std::mutex> guard(mutex);
            total += sum;
        });
    }
    counted.reset();
    for (auto &thread : threads) thread.join();

    int handed = 0;
    std::promise<void> promise;
    auto future = std::async(std::launch::async, [&, ready = promise.get_future()] {
        ready.wait();
        return std::vector<int>(3, handed);
    });
    handed = 5;
    promise.set_value();
    assert(future.get()[2] == 5 && total == 4 * THREADS && rounds == 2 * THREADS && half == 1.5);
    std::cout << "all is right\n";
}
