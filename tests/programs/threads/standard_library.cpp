// ranks: 1
// flags: -std=c++20
#include <atomic>
#include <barrier>
#include <condition_variable>
#include <future>
#include <latch>
#include <mpi.h>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

std::atomic<int> made, destroyed;

struct Counted {
    int value = 0;
    Counted() { std::this_thread::yield(), made++; }
    ~Counted() { destroyed++; }
};

thread_local Counted own;

static Counted &shared() {
    static Counted only;
    return only;
}

static long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int main(int argc, char **argv) {
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    std::atomic<int> right = 0, phases = 0;
    std::atomic<double> sum = 0;
    std::barrier barrier(4, [&]() noexcept { phases++; });
    std::latch started(4);
    std::shared_mutex table;
    std::once_flag once;
    int writes = 0, onces = 0;
    {
        std::vector<std::jthread> threads;
        for (int number = 0; number < 4; number++) threads.emplace_back([&, number] {
            own.value = number, shared();
            std::call_once(once, [&] { std::this_thread::yield(), onces++; });
            started.arrive_and_wait();
            // Each is in a handler of its own at the same time.
            try {
                try {
                    throw number;
                } catch (int) {
                    barrier.arrive_and_wait();
                    throw;
                }
            } catch (int thrown) {
                right += thrown == own.value;
            }
            barrier.arrive_and_wait();
            sum += 0.5;
            std::unique_lock lock(table);
            writes++;
        });
    }
    printf("%d %d %d %d %d %d %g\n", made.load(), destroyed.load(), right.load(), phases.load(), writes, onces, sum.load());

    auto value = std::async(std::launch::async, fibonacci, 22);
    auto failure = std::async(std::launch::async, []() -> int { throw std::runtime_error("from a future"); });
    try {
        printf("%ld\n", value.get()), failure.get();
    } catch (const std::exception &error) {
        puts(error.what());
    }

    std::mutex mutex;
    std::condition_variable changed;
    std::binary_semaphore go(0);
    std::atomic<int> stage = 0;
    std::promise<int> never;
    bool is_done = false;
    std::jthread stopping([&](std::stop_token token) {
        go.acquire();
        stage = 1, stage.notify_one();
        while (!token.stop_requested()) std::this_thread::sleep_for(1ms);
        std::scoped_lock lock(mutex);
        is_done = true, changed.notify_all();
    });
    printf("%d\n", never.get_future().wait_for(2ms) == std::future_status::timeout);
    go.release(), stage.wait(0), stopping.request_stop();
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return is_done; });
    lock.unlock();

    int before = destroyed;
    std::thread([] {
        Counted local;
        pthread_exit(nullptr);
    }).join();
    printf("%d %d\n", destroyed - before, std::thread::hardware_concurrency() > 0);
    // The rank ends while this one runs.
    std::thread([] { for (volatile int turn = 0;; turn = turn ^ 1) continue; }).detach();
    MPI_Finalize();
}
