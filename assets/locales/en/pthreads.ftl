## Threads: deadlocks among them, MPI's thread levels, and limits.

deadlock-of-threads = { $count ->
        [1] Deadlock: a thread waits, and no other is left to wake it
       *[other] Deadlock: all { $count } threads of a rank wait, and none is left to wake the others
    }
    .help = take locks in the same order everywhere, and unlock on every path. Wait for a condition in a loop that tests it. Every thread must reach a barrier.
thread-waits-in-call = On rank { $rank }, thread { $thread } waits in { $function } on line { $line }.
thread-waits-for-thread = On rank { $rank }, thread { $thread } waits on line { $line } for thread { $other } to end.
threads-wait = On rank { $rank }, { $count ->
        [1] thread { $threads } waits
       *[other] threads { $threads } wait
    } on line { $line } { $reason ->
        [thread] for a thread to end
        [mutex] for a mutex
        [rwlock] for a read-write lock
        [condition] for the signal of a condition variable
        [barrier] at a barrier
        [semaphore] for a semaphore
        [initialiser] for an initialisation that is under way
        [atomic] for an atomic variable to change
        [critical] to enter a critical section
        [openmp-lock] for an OpenMP lock
        [ordered] for the turn of an ordered section
       *[tasks] for tasks
    }{ $name ->
        [none] {""}
       *[other] {" ("}`{ $name }`)
    }.
lock-is-held = { $thread ->
        [none] A thread took that on line { $line }, and ended without giving it back.
       *[other] Thread { $thread } has held that since line { $line }.
    }
more-threads-wait = { $count ->
        [1] One more thread waits.
       *[other] { $count } more threads wait.
    }

threads-without-level = The program starts threads, but it has told MPI that there is only one
    .help = that works with today's libraries as long as only the main thread calls MPI. To say so, start with `MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided)`.
call-from-other-thread = Thread { $thread } calls { $function }, but under { $level } only the main thread may call MPI
    .help = make the call outside the parallel region or in `#pragma omp master`. Or ask MPI_Init_thread for MPI_THREAD_SERIALIZED (one thread at a time) or MPI_THREAD_MULTIPLE.
question-from-other-thread = { $function } is called by a thread other than the main one, which { $level } does not cover
    .help = today's libraries answer it all the same. To be portable, call it once before the threads start.
calls-at-once = Thread { $thread } calls { $function } while thread { $other } is in { $other_function } on line { $line }, which MPI_THREAD_SERIALIZED forbids
    .help = put the calls in a critical section or under one mutex, or ask MPI_Init_thread for MPI_THREAD_MULTIPLE.
finalize-from-other-thread = Thread { $thread } calls MPI_Finalize, but thread { $main } started MPI
    .help = the thread that starts MPI must also end it, after the others have finished their calls.
finalize-during-call = MPI_Finalize is called while thread { $other } is still in { $other_function } on line { $line }
    .help = join the threads that use MPI before MPI_Finalize.

thread-stack-full = Stack overflow in a thread: its local variables do not fit its stack
    .help = a thread has { $mebibytes } MiB, unless the program sets another size or has very many threads. Allocate large arrays with `malloc`, and check that every recursion ends.
too-many-threads = A rank of this run can have at most { $most } threads at once
    .help = that is a limit of the lab. Start fewer threads, or let some end first.
no-room-for-thread = The stack of a new thread does not fit in the { $mebibytes } MiB of a rank
    .help = that is a limit of the lab. Start fewer threads, or give them smaller stacks.
