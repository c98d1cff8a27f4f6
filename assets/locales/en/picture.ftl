## Shared by all pictures. A label inside a picture has little room: keep it short.

# Stands before a disc with the rank's number.
rank-word = Rank
root = root
unnamed-buffer = buffer
zoom-fit = Fit
unit-bytes = { $amount } B
unit-kilobytes = { $amount } kB
unit-megabytes = { $amount } MB
unit-gigabytes = { $amount } GB
unit-microseconds = { $amount } µs
unit-milliseconds = { $amount } ms
unit-seconds = { $amount } s
fact-lines = { $count ->
    [1] line { $list }
   *[other] lines { $list }
}
fact-messages = { $count ->
    [one] 1 message
   *[other] { $count } messages
}

## Buffers

heading-before = BEFORE
heading-after = AFTER
heading-old = OLD VALUES
name-in-place = { $name } (in place)
name-window = { $name } (window)
name-buffer-at = buffer at { $name }
no-elements = no elements
cell-index = index { $index }
group-title = { $name }: { $ranks }
rank-in-group = local { $rank }
root-keeps = the root keeps its own
only-root-receives = only the root receives
part-to-rank = to rank { $rank }
part-to = to { $rank }
part-from-rank = from rank { $rank }
part-from = from { $rank }
counts-title = The parts of “{ $name }” on rank { $rank }
counts-count = Count
counts-displacement = Displacement
fact-amount = { $count } × { $datatype }
fact-amount-each = { $count } × { $datatype } per rank
fact-root = root { $rank }
fact-root-in-group = root { $local } in { $name } = { $ranks }
fact-tag = tag { $tag }
legend-badge = the rank that a value came from
legend-part = the rank that a part goes to, or comes from
legend-rounded = rounded: select a cell for all its digits
legend-gap = memory that the call skips
legend-out-of-bounds = outside the variable
legend-unsent = not sent
legend-untouched = not written by MPI
legend-never-arrived = never arrived
legend-unrecorded = not recorded
legend-hidden = hidden
legend-heat = stronger is larger, from { $least } to { $most }
legend-sampled = half height: known from one sample only
explain-predict = What will the buffers on the right hold? Decide, then show the result.
explain-no-elements = No element arrives anywhere in this step.
explain-out-of-bounds = `{ $name }` lies outside the variable: the call reaches memory that is not part of it.
explain-one-sided = A one-sided call only starts the transfer: the result is there after the next synchronisation.
explain-gap = The call skips `{ $name }`.
explain-unrecorded = `{ $name }` took part in the call, but its value was not recorded.
explain-cut = Of { $length } elements, { $recorded } were recorded one by one.
explain-left-out = { $count } more buffers of this step are not drawn.
explain-text = As text, the buffer reads `{ $text }`.
explain-nonblocking = A nonblocking call only starts the transfer: the result is there after its wait.
explain-goes-nowhere = No recorded element was received from `{ $name }`.
explain-to-file = It is written to the file.
explain-from-file = It was read from the file.
explain-goes-to = It is copied to `{ $name }` on { $ranks }.
explain-goes-into = It goes into `{ $name }` on { $ranks }.
explain-never-arrived = The call never completed, so nothing is known to have arrived in `{ $name }`.
explain-untouched = MPI did not write `{ $name }`. It still holds { $old }, as it did before the call.
explain-copied = Rank { $to } got this from `{ $source }` on rank { $from }.
explain-own = Rank { $rank } got this from its own `{ $source }`.
explain-in-place = This is rank { $rank }'s own part, which was already in place.
explain-source-unrecorded = It came from rank { $from }.
explain-sources-unrecorded = The values that it came from were not recorded.
explain-scan = A scan gives each rank the result up to itself, so rank { $rank } combines { $ranks }.
explain-exscan = An exclusive scan gives each rank the result of the ranks before it, so rank { $rank } combines { $ranks }.
explain-tie = There is a tie at { $value } between { $ranks }, which makes no difference to the result.
explain-tie-index = There is a tie at { $value } between { $ranks }, so the smaller index wins: { $index }.
explain-op-sum = The values of { $ranks } at this position are added up.
explain-op-prod = The values of { $ranks } at this position are multiplied.
explain-op-max = Rank { $rank } has the largest value at this position.
explain-op-min = Rank { $rank } has the smallest value at this position.
explain-op-maxloc = Rank { $rank } has the largest value, { $value }, so its index { $index } comes along.
explain-op-minloc = Rank { $rank } has the smallest value, { $value }, so its index { $index } comes along.
explain-pair-maxloc = The pair of rank { $rank } has the largest value, so it is the result, index and all. On a tie the smaller index wins.
explain-pair-minloc = The pair of rank { $rank } has the smallest value, so it is the result, index and all. On a tie the smaller index wins.
explain-op-land = The result is 1 only if no value is 0.
explain-op-lor = The result is 1 if any value is other than 0.
explain-op-lxor = The result is 1 if an odd number of the values are other than 0.
explain-op-band = A bit of the result is 1 only if it is 1 in every value.
explain-op-bor = A bit of the result is 1 if it is 1 in any value.
explain-op-bxor = A bit of the result is 1 if it is 1 in an odd number of the values.
explain-op-user = `{ $op }` combines the values of { $ranks }, in that order.
describe-before = Rank { $rank } sends `{ $name }`: { $values }
describe-after = Afterwards `{ $name }` on rank { $rank } holds: { $values }
describe-old = Before the call `{ $name }` on rank { $rank } held: { $values }
describe-hidden = The result in `{ $name }` on rank { $rank } is hidden.
describe-never-arrived = Nothing arrived in `{ $name }` on rank { $rank }.
describe-part = The part of rank { $rank } has count { $count } and displacement { $displacement }.

## Steps without data, and the timeline

pause-heading = Time that each rank spent in the call
never-returned = never returned
explain-never-returned = The run ended while this call was under way.
explain-barrier = A barrier moves no data. No rank leaves it before the last one has arrived.
explain-finalize = This is the end of the program's use of MPI.
explain-no-buffers = No buffer was recorded in this run.
explain-no-data = `{ $call }` moves none of the program's data.
explain-to-nobody = A send on { $ranks } has the destination MPI_PROC_NULL, so it moves nothing.
explain-from-nobody = A receive on { $ranks } has the source MPI_PROC_NULL, so it leaves its buffer as it was.
explain-groups = Each frame is a new communicator. A disc is a rank in MPI_COMM_WORLD, with its rank in the new one beneath it.
explain-no-group = The result is MPI_COMM_NULL on { $ranks }.
describe-pause = Rank { $rank } in `{ $call }`: { $time }
timeline-key = line: computing · dotted: waiting · filled: in the call
timeline-waits = waits
timeline-from = at { $time }
describe-step = Step { $step }: `{ $calls }` on { $ranks }

## Messages

round = ROUND { $number }
round-result = RESULT
round-message = rank { $from } → rank { $to }, { $size }
fact-rounds = { $count ->
    [one] 1 round
   *[other] { $count } rounds
}
rounds-not-collective = This view shows the messages inside a collective call, such as `MPI_Bcast` or `MPI_Reduce`. This step is not one.
rounds-none = No message between ranks was recorded in this call.
explain-round = Round { $number } has { $count ->
    [one] 1 message
   *[other] { $count } messages
}{ $unlisted ->
    [0] {""}
   *[other] , of which { $unlisted } are not listed
}. Select a round to see what its messages carry.
describe-round = Round { $number }, from rank to rank: { $list }

## Datatype

datatype-none = This step has no buffer, and so no datatype.
datatype-one = One item of “{ $name }”, byte by byte
datatype-in = Laid over “{ $name }” on rank { $rank }
datatype-gap = gap
datatype-padding = padding
datatype-more = and so on
datatype-next = the next item starts here
datatype-item = item { $number } from byte { $start }
datatype-rest = { $count } more elements
fact-size = size { $bytes } B
fact-extent = extent { $bytes } B
fact-lower-bound = lower bound { $bytes }
legend-block = data that is sent
legend-type-gap = skipped (widths are not to scale)
explain-type-dense = An item of `{ $name }` holds { $size } bytes of data without gaps. The next one starts { $extent } bytes further on.
explain-type-gaps = An item of `{ $name }` holds { $size } bytes of data, but spans { $extent }: MPI skips the gaps. The next one starts { $extent } bytes further on.
explain-type-interleaves = An item of `{ $name }` holds { $size } bytes of data. Its extent is only { $extent } bytes, so the next one starts before this one ends, and they interleave.
explain-left-out-members = `{ $name }` leaves out these members of the struct: { $list }.
describe-type = `{ $name }` has size { $size }, extent { $extent } and lower bound { $bound }, in bytes.
describe-block = At byte { $offset }: { $count } × `{ $datatype }`

## Requests

requests-none = This run made no nonblocking call, such as `MPI_Isend` or `MPI_Irecv`, so it has no requests.
fact-requests = { $shown } of { $count }
request-call = { $call }, line { $line }
request-unfinished = never completed
request-unrecorded = end not recorded
request-owns-send = do not write `{ $name }` ({ $count } × { $datatype })
request-owns-recv = do not read or write `{ $name }` ({ $count } × { $datatype })
request-owns-nothing = owns no buffer
explain-requests = Each bar is a request, from the call that starts it to the one that completes it. Meanwhile its buffer belongs to MPI.
describe-request = Rank { $rank } starts `{ $call }` on line { $line }: { $owns }.
describe-request-end = `{ $call }` on line { $line } completes it { $time } later.
describe-request-open = No recorded call completes it.

## Performance

traffic-title = Who sent how much to whom
traffic-from = FROM
traffic-to = TO
legend-traffic = stronger is more, up to { $most }
describe-traffic = { $count ->
    [0] Rank { $rank } sent nothing.
   *[other] Rank { $rank } sent, by receiver: { $list }
}
load-title = Computing against waiting
legend-computing = computing
legend-waiting = in MPI calls, waiting or moving data
describe-load = Rank { $rank } computed for { $computing } and spent { $inside } in MPI calls.
sweep-cores = { $count ->
    [one] 1 core
   *[other] { $count } cores
}
fact-cores = this machine has { sweep-cores }
legend-ideal = ideal
explain-sweep-short = This program is so short that starting it outweighs its work. Give it more to do to see a speed-up.

## Deadlock

waits-title = Who waits for whom
waits-key = an arrow points at the rank that is waited for
waits-ended = has ended
describe-wait = Rank { $rank } waits in `{ $call }` for { $on }.
describe-ended = Rank { $rank } has ended.
