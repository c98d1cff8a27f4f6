## Large runs, whose ranks share one memory

memory-full = The program was stopped because its { $ranks } ranks together filled the { $mebibytes } MiB of memory that there is, about { $each } MiB each
    .help = use fewer ranks or a smaller problem, or let each rank fill only its own part of an array. Memory that a rank never writes to does not count.
