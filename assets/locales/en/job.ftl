## What ends a run, other than the program itself

too-many-ranks = The run asks for { $ranks } ranks, and the lab's limit is { $limit }
    .help = use fewer ranks here, or download the project with “Run on a cluster”.
time-limit = The program was stopped at the time limit of { $seconds } s
    .help = look for a loop that never ends. If the program just needs longer, use fast mode or a smaller input.
output-limit = The program was stopped because it printed more than { $mebibytes } MiB
    .help = look for a loop that never ends, or print less.
memory-limit = The program was stopped because its ranks together asked for more than { $gibibytes } GiB of memory
    .help = use fewer ranks or smaller arrays, or let each rank allocate only its own part.
python-cannot-wait = Python needs shared memory or JavaScript Promise Integration, and this page has neither
    .help = open the lab in a tab of its own, or use Chrome 137, Firefox 153, Safari 27 or later. C and C++ run here.
cannot-wait-here = In this browser a rank cannot wait inside a `catch` block, or deep in a recursion
    .help = this is not your program's mistake. Open the lab in a tab of its own, or use Chrome 137, Firefox 153, Safari 27 or later.
no-room-to-start = The browser has no room to start { $ranks ->
        [1] a rank
       *[other] { $ranks } ranks
    } ({ $reason })
    .help = use fewer ranks or smaller static arrays, or close other tabs, and run again.
runtime-out-of-memory = The rank ran out of memory for messages and requests
    .help = look for a loop that sends faster than anyone receives, or that starts requests and never completes them.
worker-died = A worker of the lab failed ({ $reason })
    .help = this is not your program's mistake. Run again: the lab starts a new worker.
guest-refused = This browser cannot run the compiled program ({ $reason })
    .help = this is not your program's mistake. Try a current Chrome or Firefox.
runner-not-loaded = The part of the lab that runs programs could not be loaded ({ $reason })
    .help = check the connection and run again. If the lab was updated meanwhile, reload the page.
no-shared-memory = The run asks for shared memory, which only a cross-origin isolated page has
    .help = leave the transport on `auto`, or open the lab in a tab of its own.
