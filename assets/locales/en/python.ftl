## Exceptions that a Python program does not catch

python-exception = { $exception }{ $message ->
        [none] {""}
       *[other] : { $message }
    }
    .help = the program did not catch this exception, so it ends the run. The rank's output has the traceback.
python-frame = { $file }, line { $line }, in `{ $name }`
python-syntax = { $exception }{ $message ->
        [none] {""}
       *[other] : { $message }
    }
python-two = `{ $file }` is written for Python 2, and the lab runs Python 3
    .help = make these changes. Also check each division: `7 / 2` is 3.5 in Python 3, and `7 // 2` is 3.
python-change = { $count ->
        [1] Line { $lines }
       *[other] Lines { $lines }
    }: `{ $old }` becomes `{ $new }`.
python-package-missing = The lab does not have the Python package `{ $name }`
    .help = it has the standard library, numpy and mpi4py. If this is a module of your own, check its name and add its file to the project. "Run on a cluster" gives you the files to run elsewhere.
python-method-missing = The lab does not support mpi4py's `{ $name }`
    .help = that is no mistake in your program. The lab implements MPI 3.1, and this came with a later standard.
python-service-missing = The lab does not support { $what ->
        [threads] starting threads
        [processes] starting processes
       *[system] this service of the operating system
    }
    .help = that is no mistake in your program. A rank here is one thread, without a network or a shell.
python-out-of-memory = MemoryError: this rank needs more than { $mebibytes } MiB
    .help = use smaller arrays, or delete those that you no longer need.
python-start-ambiguous = Several files could be the one to start: { $names }
    .help = in the page, open the one that you mean and run again. In a request, name it as `main`; with `./x run`, use `--main`.
python-too-wide = The lab cannot compute { $what ->
        [none] this line
       *[other] `{ $what }`
    } with numbers as large as these
    .help = sizes, indices and numpy's older random functions have 32 bits here, and 64 on a cluster. Use smaller numbers. For random numbers, `np.random.default_rng()` has no such limit.
python-calls-too-deep = Calls that pass through Python's built-in functions are nested more deeply than the browser allows
    .help = if the recursion has no end, give it one. Otherwise let the function call itself directly, not through `map`, `sum`, `repr` or an operator, or use a loop.
python-main-missing = The file to start, `{ $name }`, is not among the files

## Arrays and objects

dtype-differs = { $function } treats { $name ->
        [none] an array
       *[other] `{ $name }`
    } as { $datatype }, but its dtype is { $dtype }
    .help = MPI converts nothing: the datatype must say what the array holds. { $matching ->
        [none] Check its types, and the offsets of its fields.
       *[other] Use { $matching }, give the array another dtype, or pass the array alone so that mpi4py picks the datatype.
    }
array-too-small = { $function } reaches past the end of { $name ->
        [none] an array
       *[other] `{ $name }`
    }: it covers { $needed } × { $unit }, and the array holds { $holds }
    .help = make the array larger, or the count smaller. In Scatter, Gather and Alltoall a count is per rank.
array-changed-while-sending = { $name ->
        [none] An array
       *[other] `{ $name }`
    } was changed while { $started } was still sending it
    .help = the array belongs to MPI until MPI_Wait completes the request. Wait first, or send a copy.
object-met-buffer-receive = Rank { $sender } sent a Python object, but { $function } expects a buffer of numbers
    .help = lower-case calls pickle an object, and upper-case calls copy an array's memory. Pair MPI_send with MPI_recv, and MPI_Send with MPI_Recv.
buffer-met-object-receive = Rank { $sender } sent a buffer, but { $function } expects a Python object
    .help = lower-case calls pickle an object, and upper-case calls copy an array's memory. Pair MPI_send with MPI_recv, and MPI_Send with MPI_Recv.

## Help that replaces advice for C, under the message's own name followed by -python

null-buffer-python = create the array on every rank that uses it. Only the root's side of Scatter, Gather and Reduce may be `None` elsewhere.
op-needs-pairs-python = use a structured dtype of the value and an int32, with `align=True` and a pair type such as MPI_DOUBLE_INT. Or reduce `(value, rank)` tuples with MPI_reduce.
truncated-python = a receive accepts no more than its array holds. Make that larger, or ask MPI_Probe and MPI_Get_count first. MPI_irecv has room for 32 KiB unless it is given a larger `bytearray`.
types-differ-python = MPI copies bytes and does not convert them. Give the arrays the same dtype on both sides: `np.arange(n)` is int64, and `np.empty(n)` is float64.
collective-types-differ-python = MPI does not convert values. Give the arrays the same dtype on all ranks: `np.arange(n)` is int64, and `np.empty(n)` is float64.
collectives-differ-python = every rank of a communicator must call the same collectives in the same order, all in upper case or all in lower case. Look for a collective inside `if rank == …:`, or in a loop that runs more often on some ranks.
unfinished-request-python = keep what the call returns, and complete it with MPI_Wait or MPI_Waitall. A request that the program drops is never completed.
before-init-python = with `mpi4py.rc.initialize = False`, the program calls MPI_Init itself first.
init-twice-python = importing MPI from mpi4py starts MPI. Leave this call out.
after-finalize-python = mpi4py finalizes MPI when the program ends, so you can leave MPI_Finalize out.
no-finalize-python = end a rank with `sys.exit`, which finalizes MPI. If the program starts MPI itself, it also calls MPI_Finalize.
missing-file-python = a program sees the files of its project and those that it creates. Upload or drop the data file.
