## Ranks that disagree on a collective

collectives-differ = Rank { $rank } calls { $function } where rank { $other } calls { $other_function }
    .help = every rank of a communicator must call the same collectives in the same order. Look for a collective inside `if (rank == …)`, or in a loop that runs more often on some ranks.
collective-never-joined = Rank { $rank } calls { $function }, but { $count ->
        [1] rank { $absent } never does
       *[other] ranks { $absent } never do
    }
    .help = every rank of a communicator must call each of its collectives, whether it sends or receives.
roots-differ = { $function } has rank { $root } as its root on rank { $rank }, but rank { $other_root } on rank { $other }
    .help = all ranks must name the same root. It is not the caller's own rank.
ops-differ = { $function } combines with { $op } on rank { $rank }, but with { $other_op } on rank { $other }
    .help = all ranks must give the same operation. For two results, make two calls.
amounts-differ = In { $function }, rank { $sender } sends { $sent_count } × { $sent_type } ({ $sent_bytes } bytes) to rank { $receiver }, which expects { $expected_count } × { $expected_type } ({ $expected_bytes } bytes)
    .help = in a collective the two amounts must be equal. A count is what goes to or comes from one rank, not the total.
reduction-lengths-differ = In { $function }, rank { $sender } gives { $sent_count } × { $sent_type } ({ $sent_bytes } bytes), but rank { $receiver } combines { $expected_count } × { $expected_type } ({ $expected_bytes } bytes)
    .help = a reduction works element by element, so all ranks must give the same count and datatype.
collective-types-differ = In { $function }, rank { $sender } sends { $sent_count } × { $sent_type } to rank { $receiver }, which expects { $expected_count } × { $expected_type }
    .help = MPI does not convert values. Both sides must describe the same sequence of basic types.
collective-type-names-differ = In { $function }, rank { $sender } sends { $sent_type } to rank { $receiver }, which expects { $expected_type }
    .help = these are alike here, but need not be on another machine. Use the same datatype on both sides.

## Deadlock

deadlock-in-circle = { $count ->
        [1] Deadlock: rank { $ranks } waits for itself
       *[other] Deadlock: ranks { $ranks } wait for each other
    }
    .help = a rank that waits cannot reach the call that another one needs. Change the order on one side, or use MPI_Sendrecv or nonblocking calls.
deadlock-on-absent = Deadlock: rank { $rank } waits in { $function } for { $count ->
        [1] rank { $absent }, which has
       *[other] ranks { $absent }, which have
    } finished
    .help = each receive needs a send with the same communicator and tag, each send a receive, and each collective a call on every rank.
waits-to-receive = Rank { $rank } waits in { $function } on line { $line } for a message from { $peer ->
        [none] any rank
       *[other] rank { $peer }
    }{ $tag ->
        [none] {""}
       *[other] {" "}with tag { $tag }
    }.
waits-to-send = Rank { $rank } waits in { $function } on line { $line } until rank { $peer } receives its message.
waits-for-others = Rank { $rank } waits in { $function } on line { $line } for { $count ->
        [1] rank { $peers }
       *[other] ranks { $peers }
    }.
waits-likewise = { $count ->
        [1] Rank { $ranks } waits
       *[other] Ranks { $ranks } wait
    } on that line too.
waits-in-finalize = { $count ->
        [1] Rank { $ranks } has
       *[other] Ranks { $ranks } have
    } reached MPI_Finalize.
has-ended = { $count ->
        [1] Rank { $ranks } has
       *[other] Ranks { $ranks } have
    } ended.
request-started-at = That request comes from { $function } on line { $line }.
polls-in-vain = Its loop polls again and again in the same state, so only a message could end it.
too-large-to-buffer = This too is a matter of buffering: the message has { $bytes } bytes, and the lab buffers a standard send only up to { $kibibytes } KiB.
    .help = with smaller messages the program would seem to work, but MPI never promises to buffer.
near-miss-tag = Rank { $sender } did send a message on line { $line }, but with tag { $sent }, and rank { $rank } asks for tag { $wanted }.
    .help = give the send and the receive the same tag, or receive with MPI_ANY_TAG.
near-miss-source = Rank { $sender } did send it a message on line { $line }, but rank { $rank } asks for source { $wanted }.
    .help = the source is the sender's rank, or MPI_ANY_SOURCE.
near-miss-communicator = Rank { $sender } did send a message on line { $line }, but on another communicator than rank { $rank } receives on.
    .help = a message never leaves its communicator.
near-miss-collective = Rank { $sender } called a collective on line { $line }, which rank { $rank } has not joined.
    .help = a receive never matches a collective: all ranks must call the collective itself.
near-miss-destination = Rank { $sender } did send such a message on line { $line }, but to rank { $receiver } and not to rank { $rank }.
    .help = check the destination of that send.
ranks-of-world = These are ranks in MPI_COMM_WORLD. The call's own communicator numbers them differently.
schedule-not-followed = The program did not follow the schedule that the run asked for, which may be the cause.
more-ranks-wait = { $count ->
        [1] One more rank waits.
       *[other] { $count } more ranks wait.
    }

## Luck

needs-send-buffered = { $function } returned on rank { $rank } only because its message was buffered. Without that, the program deadlocks:
    .help = a standard send may wait for its receive, and on a cluster does so from a few KiB on. Receive first on one side, or use MPI_Sendrecv or MPI_Isend.
needs-loose-collective = { $function } returned on rank { $rank } only because it did not wait for the other ranks. If it does, the program deadlocks:
    .help = any collective may wait until all ranks have called it. Make collectives and messages in the same order on all ranks.
would-wait = Rank { $rank } would wait in { $function } on line { $line } for rank { $peer }.
sends-pile-up = { $function } on rank { $rank } is { $messages } messages ({ $mebibytes } MiB) ahead of the receives on rank { $peer }
    .help = MPI must buffer them all, and a cluster slows down or runs out of memory. Use MPI_Ssend, or let the receiver answer now and then.
hashes-differ = Several ranks call `hash` on strings, and the result here concerns other ranks. Each rank gets another hash for the same string.
    .help = every Python process salts the hashes of strings in its own way, unless PYTHONHASHSEED is set for all of them. Use a fixed function, such as `zlib.crc32(word.encode())`.
set-orders-differ = Several ranks take the members of the same set of strings in that set's order, which can differ from rank to rank.
    .help = every Python process salts the hashes of strings in its own way, unless PYTHONHASHSEED is set for all of them. If the ranks must agree on the order, use `sorted`.
race-harmless = { $function } on rank { $rank } matched the message of rank { $taken }, but MPI_ANY_SOURCE could have matched that of rank { $other }
    .help = this is fine if the order does not matter. The status tells who sent the message.
run-failing-schedule = Run the failing schedule
race-fails = { $function } on rank { $rank } matched the message of rank { $taken }, but MPI_ANY_SOURCE can match that of rank { $other }, and then the program fails:
    .help = which message comes first is luck. Name the source, or give messages of different purposes different tags.
