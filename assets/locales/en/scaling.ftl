## Where a program runs

machine-own = This computer
machine-simulated = Simulated cluster
machine-hint = Where the program runs, and with how many threads
machine-own-idea = Times are real, and the ranks share this computer's cores.
machine-simulated-idea = The program really runs, but its clock is simulated: each rank has a core, and a message takes latency + bytes / bandwidth.
machine-named = Machine
machine-named-default = Typical cluster
machine-named-ethernet = PCs on Ethernet
machine-named-supercomputer = Supercomputer
machine-named-classroom = Round numbers
machine-named-custom = Your own figures
figure-coresPerNode = Cores per node
figure-latencyUs = Latency, µs
figure-bandwidthGBs = Bandwidth, GB/s
figure-localLatencyUs = Latency in a node, µs
figure-localBandwidthGBs = Bandwidth in a node, GB/s
threads = Threads per rank
bad-cores = “{ figure-coresPerNode }” must be a whole number from { $least } to { $most }, not `{ $text }`.
bad-figure = { $figure ->
    [latencyUs] “{ figure-latencyUs }”
    [bandwidthGBs] “{ figure-bandwidthGBs }”
    [localLatencyUs] “{ figure-localLatencyUs }”
   *[localBandwidthGBs] “{ figure-localBandwidthGBs }”
} must be a number from { $least } to { $most }, not `{ $text }`.
bad-threads = The number of threads must be from 1 to { $most }, not `{ $text }`.
bad-cluster = `{ $text }` in the address is no machine. Write one of `{ $names }`, or possible figures as JSON.
too-many-for-this-computer = This computer runs at most { $most } ranks. Choose fewer to leave the simulated cluster.
link-bad-machine = This link asks for a cluster or a number of threads that cannot exist.
status-simulated = Finished in { $time } (simulated)
axis-simulated = Simulated time
output-simulated = Times are simulated
fact-simulated = simulated time
fact-cluster = simulated cluster ({ $cores } per node, { $latency }, { $bandwidth })
timeline-from-simulated = { $time }, simulated
unit-rate = { $size }/s

## Studies

study = Scaling study
study-strong = Strong scaling
study-weak = Weak scaling
study-ping-pong = Ping-pong
study-collective = Algorithms
study-strong-idea = Times your program in Fast mode with the same problem on more and more ranks. Threads and sizes are optional lists, with a curve for each entry.
study-weak-idea = Times your program on a problem that grows with the ranks. Give the size for one core, unless your program makes its problem grow by itself.
study-ping-pong-idea = Runs a program of the lab's, in which two ranks send a message back and forth.
study-collective-idea = Runs a program of the lab's, which times one collective with each of its algorithms.
study-start = Measure
study-progress = { $done } of { $count } measured
study-cores = Cores: ranks × threads
study-sizes = Problem sizes
study-size-per-core = Size on one core
study-bytes = Bytes
study-message-size = Message size
study-call = Collective
study-against = Against
study-channel = Give the size in
channel-arguments = the arguments
channel-stdin = the input
channel-flags = a compiler flag
study-pattern = as this text
study-growth = Work grows as
study-log = Log axes
study-keep = Keep to compare
study-keep-hint = Keep these curves, change the program or the machine, and measure again to see both
study-drop = Remove the others
study-csv = Save the measurements as a table
study-between-nodes = between two nodes
study-within-node = inside a node
study-bad-number = `{ $text }` is not a whole number from 1 to { $most }.
study-too-many-numbers = A list may have at most { $most } numbers.
study-too-many-curves = The sizes and the threads together may give at most { $most } curves.
study-one-list = Only what the plot is drawn against may have several numbers.
study-no-runs = There is nothing to run. A number of cores must be a multiple of a number of threads.
study-needs-cluster = This computer runs at most { $most } ranks. For more, choose “Simulated cluster” in the top bar.
study-no-placeholder = `{ $text }` needs `{ $placeholder }` where the size goes.
study-too-short = It was too short for the clock.
measure-time = Time
measure-speed-up = Speed-up
measure-efficiency = Efficiency
measure-bandwidth = Bandwidth
measure-simulated = { $measure } (simulated)
series-size = n = { $size }
series-size-per-core = n = { $size } on one core
series-threads = { $count ->
    [one] 1 thread per rank
   *[other] { $count } threads per rank
}
series-serial = { $name } ({ $share } serial)
legend-simulated = simulated
legend-timed = measured
legend-amdahl = Amdahl's law, fitted
explain-strong = Speed-up is the time on one core divided by the time on more, and efficiency is the speed-up per core.
explain-weak = Each core has the same work, so ideally the time stays the same. Efficiency is the time on one core divided by the time on more.
explain-base = The smallest number of cores that ran ({ $base }) is taken to be 100% efficient.
explain-amdahl = Amdahl's law fits best if { $share } of the work is serial, which would limit the speed-up to { $most }.
explain-amdahl-none = These times show no serial part.
explain-decline = Beyond { $count } cores the time grows again. Amdahl's law cannot describe that, so the fit leaves those runs out.
explain-own-cores = Beyond this computer's cores ({ $cores }) expect no gain. On the simulated cluster each rank has a core.
explain-size-unused = The size seems to make no difference. Check that the program reads it, and does not define it again.
explain-failed = These runs failed, and are not plotted ({ $runs }).
explain-ping-pong = The time is half a round trip. A short message takes about the latency, and a long one about its size divided by the bandwidth.
explain-collective = The time of one call until its last rank is done, with a count of { $size }.
explain-collective-by-size = The time of one call on { $ranks } ranks, until the last one is done.

## Where the time went

spent = Where the time went
spent-needs-cluster = A run on the simulated cluster also shows each line's time and the critical path, in both modes.
spent-ranks-title = Time by rank
spent-lines-title = Time by line
spent-peak = { $time } on rank { $rank }
spent-elsewhere = Elsewhere
fact-mean = mean of all ranks
fact-between-nodes = { $size } between nodes
legend-transferring = transferring
legend-idle = waiting for another rank
legend-node = a node (ranks on it: { $count })
legend-critical = critical path
describe-spent = { $what }: computing { $computing }, transferring { $transferring }, waiting { $waiting }
explain-spent = Together the ranks spend { $computing }% of their time computing, { $transferring }% transferring and { $waiting }% waiting.
explain-busiest = Rank { $rank } computes longest: { $most }, against a mean of { $mean }.
explain-thin-rows = A thin row is the mean of several ranks. Select it to see them.
explain-spent-lines = Computing counts for the line of its loop, or else for the call that follows it. Select a rank above to see its own lines.
critical-title = Critical path
explain-critical = This chain decided when the run ended, so only what lies on it is worth making faster. It spends { $travel } in messages and { $own } on ranks, with the largest part, { $most }, on { $ranks }.
explain-critical-cut = The path was too long to keep, and this is only its start.
explain-traffic-groups = A cell adds up { $count } senders and { $count } receivers. Select a row and zoom in to see single ranks.

## Many ranks

look-at = Go to rank
overview-call = CALL
overview-values = The first element on all { $count } ranks: stronger is larger
overview-times = The time in the call on all { $count } ranks: stronger is longer
legend-thin = other ranks: stronger where more are in a call
explain-goes-out-of-view = No rank in view has a recorded element from `{ $name }`.
explain-only-in-view = That counts only the ranks in view.
explain-op-many = `{ $op }` combines the values of { $ranks }.
explain-chosen-from = The result is the value of { $ranks }.
explain-round-many = Messages in round { $number }: { $count }. Those of rank { $rank } are in colour, and a thin row holds several ranks.
output-other-ranks = Show more ranks ({ $count }, from { $first } to { $last })
