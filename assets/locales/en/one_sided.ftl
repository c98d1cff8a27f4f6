# Mistakes with windows. $window is the program's name for the window, and $access a call such as MPI_Put.

## Epochs

outside-epoch = { $function } uses `{ $window }` outside an epoch.
    .help = an access stands between two calls of MPI_Win_fence, between MPI_Win_lock and MPI_Win_unlock, or between MPI_Win_start and MPI_Win_complete. A fence with MPI_MODE_NOSUCCEED opens no epoch.
target-not-locked = { $function } needs a lock on rank { $target } of `{ $window }`, and this rank holds none.
    .help = MPI_Win_lock takes the rank of the target, not your own. Pass the same rank to the lock, the access, the flush and the unlock.
target-not-started = { $function } reaches for rank { $target } of `{ $window }`, which is not in the group of MPI_Win_start.
    .help = the group of MPI_Win_start holds the targets, and that of MPI_Win_post the origins.
epoch-not-open = { $function } on `{ $window }` has no { $opener } before it.
    .help = the calls come in pairs: lock and unlock, lock_all and unlock_all, start and complete, post and wait. A flush needs a lock.
epoch-still-open = { $function } was called while the epoch of { $opener } on line { $line } is still open on `{ $window }`.
    .help = call { $closer } first. Epochs on one window cannot be nested.
access-not-completed = { $function } was called before any fence completed the { $access } of line { $line } on `{ $window }`.
    .help = an access after MPI_Win_fence is complete only at the next MPI_Win_fence, which every rank calls.
lock-between-fences = { $opener } opens an epoch on `{ $window }` inside the epoch of two fences.
    .help = use either fences or locks for one phase. To only wait for the other ranks, call MPI_Barrier.
request-outside-lock = { $function } was used without a lock.
    .help = the forms with a request are only for epochs of MPI_Win_lock or MPI_Win_lock_all. Elsewhere use MPI_Put, MPI_Get or MPI_Accumulate.

## Assertions

broken-no-precede = { $function } promises with MPI_MODE_NOPRECEDE that it completes nothing, but the { $access } of line { $line } is under way.
    .help = MPI_MODE_NOPRECEDE is for the fence that opens an epoch. Passing 0 is always right.
broken-no-put = { $access } writes to rank { $target }, whose { $function } promised with MPI_MODE_NOPUT that nobody would.
    .help = pass MPI_MODE_NOPUT only on ranks whose window is not written in the epoch. Passing 0 is always right.
assertions-differ = Rank { $with } passes { $assertion } to { $function }, and rank { $without } does not.
    .help = all ranks pass { $assertion }, or none does. Passing 0 is always right.
bad-assertion = `assert` of { $function } is { $value }.
    .help = pass 0, or any of { $choices }, joined with `|`.
bad-lock-type = `lock_type` of { $function } is { $value }.
    .help = pass MPI_LOCK_SHARED or MPI_LOCK_EXCLUSIVE. The target's rank comes second.

## Memory

bad-window-size = `size` of { $function } is { $value }.
    .help = the size is in bytes. A rank that offers no memory passes 0.
bad-displacement-unit = `disp_unit` of { $function } is { $value }.
    .help = pass the size of one element, such as `sizeof(int)`, or 1 to count displacements in bytes.
outside-window = { $function } reaches bytes { $start } to { $end } of `{ $window }` on rank { $target }, which has { $size } bytes there.
    .help = the displacement, { $displacement }, counts in the target's unit of { $unit } bytes. The size given to MPI_Win_create is in bytes, not elements.
not-attached = { $access } reaches memory that rank { $target } has not attached to `{ $window }`.
    .help = in a dynamic window the displacement is an address from the target's own MPI_Get_address, and the target calls MPI_Win_attach first.
window-memory-gone = `{ $memory }` was freed or went out of scope before { $function } ended its window `{ $window }`.
    .help = other ranks may use a window's memory until MPI_Win_free returns. Free the window first, and do not make one from a helper's local variable.
access-to-lost-memory = { $access } reaches `{ $memory }` on rank { $target }, which has been freed or has gone out of scope there.
    .help = a window's memory must live until MPI_Win_free. Free the window first, and do not make one from a helper's local variable.
attached-twice = The memory given to { $function } overlaps memory that is already attached.
    .help = attach each piece once, or call MPI_Win_detach first.
detaches-unknown = { $function } got an address that is not attached.
    .help = pass the same pointer as to MPI_Win_attach.
wrong-flavor = { $function } needs a window from { $needs }.
    .help = make the window with { $needs }.

## Datatypes and operations

access-truncated = { $function } moves { $sent } × { $sent_type } into room for { $room } × { $room_type }.
    .help = the origin's count and datatype, and the target's, describe the same elements. Usually they are equal.
access-types-differ = { $function } has { $origin } at the origin, but { $target } at the target.
    .help = MPI copies bytes and does not convert them. Use the same datatype on both sides.
access-type-names-differ = { $function } has { $origin } at the origin, but { $target } at the target. They happen to be alike on this machine.
    .help = use the same datatype on both sides.
accumulates-own-op = { $function } cannot apply the program's own operation `{ $op }`.
    .help = one-sided calls take only predefined operations, such as MPI_SUM or MPI_REPLACE.
accumulates-nothing = { $function } cannot take MPI_NO_OP.
    .help = to read atomically, pass MPI_NO_OP to MPI_Get_accumulate or MPI_Fetch_and_op.
accumulates-mixed-type = { $function } got `{ $datatype }`, which mixes several predefined datatypes.
    .help = all elements of an accumulation have one type. Use one call for each field.
atomic-needs-predefined = { $function } needs a predefined datatype, not `{ $datatype }`.
    .help = for several elements, use MPI_Get_accumulate.
compares-no-integer = { $function } is not defined for { $datatype }.
    .help = it takes a predefined integer, logical or byte type.

## Conflicts

accesses-conflict = { $access } of rank { $origin } and { $other_access } of rank { $other } (line { $other_line }) both reach `{ $memory }` on rank { $target } at displacement { $displacement }, and nothing orders them. The result is undefined.
    .help = the accesses of an epoch happen in any order, even those of one rank, and shared locks do not keep each other out. Put a fence or a flush between them, lock with MPI_LOCK_EXCLUSIVE, give each its own displacement, or use MPI_Accumulate or MPI_Fetch_and_op for both.
store-conflicts = { $access } of rank { $origin } reaches `{ $memory }` on rank { $target } at displacement { $displacement }, which rank { $target } itself changes, and nothing orders the two. The result is undefined.
    .help = fill the window before the fence or barrier that lets the others begin, and change it again only once their accesses are complete. With locks, the owner can also lock its own rank with MPI_LOCK_EXCLUSIVE.
load-conflicts = Rank { $target } reads its own `{ $memory }` at displacement { $displacement }, which { $access } of rank { $origin } writes, and nothing orders the two. It may get the old value or the new one.
    .help = read after the MPI_Win_fence or MPI_Win_wait that completes the access. With locks, the origin first unlocks or flushes, and then tells the owner with a message or MPI_Barrier.
shared-stores-race = Ranks { $rank } and { $other } both wrote byte { $offset } of the shared window `{ $window }`, with no synchronisation between them.
    .help = let each rank write its own part, and separate the phases with MPI_Win_fence, or with MPI_Win_sync and MPI_Barrier. For a counter use MPI_Fetch_and_op: the lab does not support C's atomics across ranks.
shared-stores-coincide = Ranks { $rank } and { $other } both wrote the same value to byte { $offset } of the shared window `{ $window }`, with no synchronisation between them.
    .help = that is harmless if both meant that value, but a counter loses updates this way: use MPI_Fetch_and_op.
shared-atomics = The lab does not support atomic operations across ranks, and ranks { $rank } and { $other } both wrote byte { $offset } of the shared window `{ $window }` at once. What follows may be wrong.
    .help = use MPI_Fetch_and_op, MPI_Accumulate or MPI_Compare_and_swap, which work here and on every cluster.
