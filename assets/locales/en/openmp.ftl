## Findings

barrier-not-reached = Deadlock: { $count ->
        [1] thread { $waiting } waits
       *[other] threads { $waiting } wait
    } at a barrier, but { $absent_count ->
        [1] thread { $absent } has
       *[other] threads { $absent } have
    } already come to the end of the parallel region of line { $line }
    .help = every thread of a team must reach each `barrier`, and each `for`, `sections` and `single`, which end with one. Look for one inside an `if`, a `section`, or a loop that runs more often in some threads.
openmp-lock-not-held = This thread unsets a lock that it does not hold
    .help = only the thread that has set a lock may unset it, and only once.
unknown-openmp-variable = The flags cannot set `{ $name }`
    .help = they can set { $known }. The number of threads has a setting of its own.
unfit-openmp-value = `{ $value }` is not a value of `{ $name }`
    .help = write it like `{ $name }={ $example }`.

## The view of threads

view-threads = Threads
team-none = No parallel region was recorded. Run an OpenMP program in Check mode.
team-rank = Rank
team-shown = What to show
team-open = Open a rank into its threads
team-opened = Threads of rank { $rank }
team-thread = Thread { $thread }
team-loop = Line { $line }: { $directive }
team-loop-again = { $name }, run { $run }
team-size = { $unit ->
        [sections] sections
       *[iterations] iterations
    }: { $count }, threads: { $threads }
team-total = In all
team-took = Thread { $thread } took { $list }.
team-took-all = Thread { $thread } took { $count } in all: { $list }
team-numbering = { $unit ->
        [sections] The sections are numbered from 0, in the order of the source.
       *[iterations] The numbers count the iterations from 0. They are the values of the loop's variable only if that starts at 0 and goes up by 1.
    }
team-loop-cut = Only the first { $count } were recorded one by one. The totals cover the whole loop.
team-lanes = The threads over time
team-works = works
team-waits = waits for other threads
team-in-mpi = in MPI
team-crowd = many short ones
team-stretch = Thread { $thread } spent { $time } in `{ $name }` on line { $line }.
team-sums = Thread { $thread } worked for { $working } in parallel regions, and waited for { $waiting }.
team-simulated = These times are simulated. Each thread has a core to itself.
team-in-turns = The threads took turns on one core, so a bar includes the turns of the others. On the simulated cluster each has a core to itself.
team-lanes-cut = What the threads did after { $time } was not recorded.
