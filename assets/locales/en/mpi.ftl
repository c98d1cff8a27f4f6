# Mistakes that one rank sees in its own calls. $function is the MPI function, and $argument the standard's name for a parameter.

## Pointers and buffers

null-pointer = { $function } got a null pointer for `{ $argument }`.
    .help = pass the address of a variable, or an array.
wild-pointer = The pointer that { $function } got for `{ $argument }` points outside the program's memory.
    .help = check that it was initialised, and that a variable was passed with `&`.
null-status = { $function } got a null pointer for `{ $argument }`. Open MPI accepts that, but MPICH aborts.
    .help = if you do not need the status, pass MPI_STATUS_IGNORE, or MPI_STATUSES_IGNORE for an array.
null-buffer = { $function } got a null pointer for `{ $argument }`, but its count is { $count }.
    .help = allocate the buffer on every rank that uses it. Only the root's side of Scatter, Gather and Reduce may be null elsewhere.
outside-memory = `{ $argument }` of { $function } reaches outside the program's memory.
    .help = check that the pointer was initialised, that a variable was passed with `&`, and that the count fits the buffer.
misplaced-in-place = MPI_IN_PLACE is not allowed as `{ $argument }` of { $function } on this rank.
    .help = MPI_IN_PLACE replaces the send buffer (in Scatter, the receive buffer). In a call with a root, only the root may pass it.
pack-overrun = { $function } needs { $needed } bytes of `{ $argument }`, but only { $left } are left after `position`.
    .help = MPI_Pack_size tells how much room data needs. Set `position` to 0 before the first Pack or Unpack.
no-attached-room = { $function } needs { $needed } bytes of attached buffer, and { $attached } are attached.
    .help = call MPI_Buffer_attach first, with the size of the message plus MPI_BSEND_OVERHEAD.
already-attached = { $function } was called while another buffer is attached.
    .help = a rank has one buffer at a time. Call MPI_Buffer_detach first.

## Handles

null-handle = { $function } got { $null } for `{ $argument }`.
    .help = a handle is null after it was freed, and on the ranks that a constructor leaves out. Test for { $null } before you use it.
bad-handle = `{ $argument }` of { $function } is not a valid { $expected }.
    .help = check that it was set before this call, and that the arguments are in the right order.
freed-handle = `{ $argument }` of { $function } has already been freed or completed.
    .help = freeing or completing a handle ends every copy of it too.
frees-predefined = { $function } cannot free { $name }, which is predefined.
    .help = free only the handles that your program made.
predefined-attribute = { $function } cannot change a predefined attribute.
    .help = make a key of your own with MPI_Comm_create_keyval.
wrong-request =
    { $needs ->
        [inactive] { $function } needs a persistent request that is not running.
        [active] { $function } needs a request that is running.
        [generalized] { $function } needs a request from MPI_Grequest_start.
       *[other] { $function } cannot be used on the request of a collective.
    }
    .help = complete a running request with a Wait or Test. Only requests from calls such as MPI_Send_init can be started again.
wrong-communicator =
    { $needs ->
        [intra] { $function } does not work on an intercommunicator.
        [inter] { $function } needs an intercommunicator.
        [cartesian] { $function } needs a communicator from MPI_Cart_create.
        [graph] { $function } needs a communicator from MPI_Graph_create.
        [distributed] { $function } needs a communicator from MPI_Dist_graph_create.
       *[other] { $function } needs a communicator with a topology.
    }
    .help = a constructor leaves the old communicator as it is. Pass the new one.

## Numbers

negative-count = `{ $argument }` of { $function } is { $value }.
    .help = a count cannot be negative. Check how it was computed, and that it was set on this rank.
out-of-range = `{ $argument }` of { $function } is { $value }, but must be from { $low } to { $high }.
    .help = check how it was computed, and that the arguments are in the right order.
not-one-of = `{ $argument }` of { $function } is { $value }, but must be one of { $choices }.
    .help = check that the arguments are in the right order.
bad-rank = `{ $argument }` of { $function } is { $value }, but the ranks here are 0 to { $last }.
    .help = where a neighbour does not exist, pass MPI_PROC_NULL, or wrap around with `(rank + size - 1) % size`. If the program expects more than { $size } ranks, run it with more.
bad-root = The root of { $function } is { $value }, but the ranks here are 0 to { $last }.
    .help = every rank passes the same root, which is one of the communicator's { $size } ranks.
bad-tag = `{ $argument }` of { $function } is { $value }.
    .help = a tag is a number from 0 to { $largest }. A receive may also pass MPI_ANY_TAG.
misplaced-wildcard = { $function } got { $wildcard } for `{ $argument }`.
    .help = only a receive or a probe may use a wildcard. A send names its destination and its tag.
repeated-rank = Rank { $value } stands twice in `{ $argument }` of { $function }.
    .help = a group holds each rank once.
not-a-subgroup = The group given to { $function } has members that are not in the communicator.
    .help = build the group from MPI_Comm_group of the same communicator.
overlapping-groups = The two groups of { $function } share a rank.
    .help = `remote_leader` is the other group's leader, by its rank in `peer_comm`.
grid-too-large = { $function } describes { $cells } ranks, but the communicator has { $size }.
    .help = run with at least { $cells } ranks, or let MPI_Dims_create choose the sizes.
grid-does-not-divide = { $function } cannot arrange { $nodes } ranks with sizes whose product is { $fixed }.
    .help = the sizes must multiply to the number of ranks. MPI_Dims_create fills in only those that are 0, so set them to 0 first.
bad-info-text = `{ $argument }` of { $function } is empty or longer than { $longest } characters.
    .help = shorten it.
no-such-info-key = { $function } found no key `{ $key }`.
    .help = MPI_Info_get tells whether a key is there.

## Datatypes and operations

uncommitted = { $function } got a datatype for `{ $argument }` that has not been committed.
    .help = call MPI_Type_commit on a derived datatype before you communicate with it.
type-too-large = The datatype of { $function } is too large, or nested too deeply.
    .help = check its counts, strides and displacements.
no-contents = { $function } was given a predefined datatype, which has no contents.
    .help = ask MPI_Type_get_envelope first: for a predefined type its combiner is MPI_COMBINER_NAMED.
unknown-representation = { $function } does not know the data representation `{ $name }`.
    .help = packing uses "external32". Files use "native" or "external32".
op-not-defined = { $op } is not defined for { $datatype }.
    .help = MPI_SUM, MPI_PROD, MPI_MAX and MPI_MIN need numbers; the logical and bitwise operations need integers.
op-on-pairs = { $op } is not defined for { $datatype }, which is a pair of a value and an index.
    .help = the datatype for the value alone is { $single }. Pairs are for MPI_MAXLOC and MPI_MINLOC.
op-needs-pairs = { $op } needs pairs of a value and an index, not { $datatype }.
    .help = reduce a struct of the value and an int, with a pair type such as MPI_DOUBLE_INT or MPI_2INT. For the value alone, use MPI_MAX or MPI_MIN.
op-on-derived-type = { $op } is not defined for a derived datatype.
    .help = reduce the basic elements with their own type and a larger count, or write the operation with MPI_Op_create.
op-only-for-windows = { $op } cannot be used in { $function }.
    .help = it is only for one-sided calls such as MPI_Accumulate.
op-on-characters = The standard does not define { $op } for { $datatype }, which is for text. MPICH allows it.
    .help = for small numbers, use MPI_SIGNED_CHAR or MPI_UNSIGNED_CHAR.

## Messages

truncated = The message from rank { $sender } holds { $elements } × { $datatype } ({ $sent } bytes), but the receive's count is { $count } ({ $room } bytes).
    .help = a receive's count is the most that it accepts. Make it at least the sender's, or ask MPI_Probe and MPI_Get_count first.
types-differ = Rank { $sender } sent { $sent }, but the receive expects { $expected }.
    .help = MPI copies bytes and does not convert them. Use the same datatype on both sides.
type-names-differ = Rank { $sender } sent { $sent }, but the receive expects { $expected }. They happen to be alike on this machine.
    .help = use the same datatype on both sides.
ready-send-too-early = A ready send from rank { $sender } arrived before its receive was posted.
    .help = MPI_Rsend is only allowed once the receive is known to be posted. MPI_Send is always safe.
collective-amount = In { $function } another rank sent { $sent } bytes where this rank expects { $expected }.
    .help = the amounts must be equal. In Scatter, Gather and Alltoall each count is per rank, not the total.
groups-differ = Rank { $other } is in this group, but passed a different one to { $function }.
    .help = all members of a group pass that same group.
topologies-differ = Rank { $other } described a different topology to { $function }.
    .help = every rank passes the same sizes, periods or edges.

## Start, end and leftovers

before-init = { $function } was called before MPI_Init.
    .help = call MPI_Init first, at the top of `main`.
after-finalize = { $function } was called after MPI_Finalize.
    .help = call MPI_Finalize last.
clock-outside-mpi = { $function } was called before MPI_Init or after MPI_Finalize. Some MPI libraries abort on that.
    .help = move it between the two.
init-twice = MPI has already been started, so { $function } fails.
    .help = a program calls MPI_Init once, and cannot start again after MPI_Finalize.
no-finalize = This rank ended without calling MPI_Finalize.
    .help = every rank calls MPI_Finalize before it returns or exits. To stop all ranks after an error, call MPI_Abort.
aborted = The program called MPI_Abort with the code { $code }.
    .help = MPI_Abort ends all ranks. The output may say why it was called.
callback-failed = A function that { $function } called back returned the error code { $code }.
    .help = a callback returns MPI_SUCCESS when all is well.
raised = The program raised the error code { $code } with { $function }.
    .help = the default error handler ends the run.
unreceived-message = A message from rank { $sender } to rank { $receiver }, with tag { $tag } and { $bytes } bytes, was never received.
    .help = every send needs a receive before MPI_Finalize. Check the receiver's loop bounds, source and tag.
unfinished-request = The request of { $started } was not completed before MPI_Finalize.
    .help = complete every request with MPI_Wait or MPI_Waitall. Give each call a request variable of its own.
request-overwritten = The request of { $started } is lost: { $by } on line { $line } stores another in the same variable before it is complete.
    .help = MPI_Wait completes only the request that the variable holds last. Use an array with an element for each call, and MPI_Waitall.
frees-active-receive = { $function } frees a receive that is still running, so the program cannot tell when its data has arrived.
    .help = complete it with MPI_Wait instead.
leaked = What { $made } made here was never freed.
    .help = call { $free } when you no longer need it.

## The lab

old-name = { $function } was removed in MPI 3. It works here, but Open MPI refuses it.
    .help = today's form is { $modern }.
old-bound-marker = MPI_LB and MPI_UB were removed in MPI 3. They work here, but Open MPI refuses them.
    .help = set a type's bounds with MPI_Type_create_resized.
unsupported = The lab does not support { $function }.
    .help = that is no mistake in your program. "Run on a cluster" gives you the files to run it with a real MPI.
unsupported-service = The lab does not support { $what }
    .help = that is no mistake in your program. Leave the call out, or run the program on a cluster.
program-fault = The program stopped itself: { $what }
    .help = the output may say more.
out-of-memory = { $function } needs { $bytes } bytes, which is more than this rank has left.
    .help = use smaller arrays, or free those that you no longer need.
too-many-handles = { $function } cannot make another { $expected }: over a million are alive.
    .help = free or complete the ones that you no longer need.
