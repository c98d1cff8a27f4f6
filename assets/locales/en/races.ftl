## Data races between threads

thread-race = { $name ->
    [none] Data race: threads use the same memory, and nothing orders them
   *[other] Data race on `{ $name }`: nothing orders two accesses, and one of them writes
}
    .help = { $advice ->
        [reduction] if the threads add to `{ $variable }`, write `reduction(+:{ $variable })`, or `*`, `max` or `min` in place of `+`. For another update, put `#pragma omp atomic` or `#pragma omp critical` before it. If an iteration needs the value from the one before, the loop cannot be parallel.
        [critical] put `#pragma omp atomic` before the update, or `#pragma omp critical` before a longer one. A `reduction` clause is faster, and also takes an array: `reduction(+:{ $variable }[:n])`.
        [private] all threads share `{ $variable }`. Give each its own with `private({ $variable })`, or declare it inside the region; `lastprivate({ $variable })` keeps the value from the last iteration. If it is meant to be shared, write it in `single`, `critical` or `atomic`.
        [threadprivate] all threads share `{ $variable }`, which is global or `static`. Make it a local variable, or give each thread its own with `private({ $variable })` or `#pragma omp threadprivate({ $variable })`. If it is meant to be shared, write it in `single`, `critical` or `atomic`.
        [same-element] two threads write the same element. If `{ $variable }` is scratch space, give each thread its own, with `private` or by declaring it inside the region. Otherwise check the index, so that each element has one writer.
        [dependence] one iteration uses what another writes, so they cannot run in parallel. Write the results to a second array, or make another loop the parallel one.
        [nowait] one thread goes on to the next construct while another is still in the first. Remove the `nowait` between them, or add `#pragma omp barrier`.
        [barrier] if one access must come first, put `#pragma omp barrier` between them: neither `master` nor a construct with `nowait` ends in one. If either order will do, put both in `#pragma omp critical`.
        [sections] sections run at the same time. Give each its own variable, or put both accesses in `#pragma omp critical`.
        [depend] tasks run in any order. Order them with `depend(out: { $variable })` and `depend(in: { $variable })` or with `#pragma omp taskwait`, or guard an update with `#pragma omp atomic`.
        [taskwait] a task runs at any time until something waits for it. Put `#pragma omp taskwait` before the other access; it waits only for children, and `taskgroup` also for theirs. If the task only needs the value, use `firstprivate({ $variable })`.
        [same-lock] a lock protects `{ $variable }` only if every access takes the same one, reads too. Two `critical` sections with different names do not exclude each other.
        [all-atomic] an atomic access is safe only beside other atomic ones. Make every access to `{ $variable }` atomic, reads too, or order them.
        [argument] the parent changes `{ $variable }` while its new thread may still be reading it. Give each thread its own copy, such as its own element of an array of arguments.
        [join] the parent reads `{ $variable }` while its thread may still be writing it. Join the thread first, or guard both accesses with the same mutex. A flag must be atomic; `volatile` is not enough.
        [mutex-in-cpp] hold the same `std::mutex` at every access to `{ $variable }`, with a `std::lock_guard`, or make it a `std::atomic`. Data that an atomic flag hands over needs `memory_order_release` and `memory_order_acquire`, not `memory_order_relaxed`.
       *[mutex-in-c] hold the same mutex at every access to `{ $variable }`, with `pthread_mutex_lock`, or make it `_Atomic`; `volatile` is not enough. Data that an atomic flag hands over needs `memory_order_release` and `memory_order_acquire`, not `memory_order_relaxed`.
    }
racing-access = Thread { $thread } { $access ->
    [write] writes
   *[read] reads
} { $name ->
    [none] it
   *[other] `{ $name }`
} on line { $line }{ $construct ->
    [loop] , in a parallel loop
    [sections] , in a section
    [single] , in `single`
    [master] , in `master`
    [task] , in a task
   *[other] {""}
}{ $guard ->
    [locked] , under a lock
    [atomic] , atomically
   *[other] {""}
}.
racing-on-one-thread = One thread ran both this time, but another run may give them to two.
