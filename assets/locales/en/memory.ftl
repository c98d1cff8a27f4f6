## Traps

division-by-zero = An integer is divided by zero
    .help = check the divisor of `/` or `%`. A quotient such as `n / size` is 0 when there are more ranks than elements.
division-overflow = The result of an integer division does not fit its type
    .help = the most negative integer cannot be divided by -1.
wild-access = The program follows a pointer that leads outside its memory
    .help = check that the pointer was given a value on this rank, and that the index is in range. On a cluster this is a segmentation fault.
bad-function-pointer = The program calls through a pointer that does not lead to a function of the right type
    .help = check that the pointer is set, and that the function has exactly the parameters and result of the pointer's type.
stack-full = Stack overflow: the local variables need more than { $mebibytes } MiB
    .help = allocate large arrays with `malloc`, and check that every recursion ends. A cluster's stack is usually no larger.
calls-too-deep = Stack overflow: function calls are nested too deeply
    .help = check that every recursion ends. This browser allows only some thousands of nested calls here, which is fewer than a cluster does.
no-memory-left = The browser has no memory left for this rank
    .help = a rank may use up to { $mebibytes } MiB, if the computer has that much for each. Use fewer ranks or smaller arrays.
uncaught-exception = A C++ exception was thrown and never caught
    .help = catch it, or mend its cause. On a cluster this ends the whole job.
dead-end = The program reached a point from which it cannot go on
    .help = check that each function with a result ends in `return`, and that its declaration agrees with its definition.
crash = The program crashed: { $reason }

## The program's own accesses

null-access = { $expression ->
    [none] The program
   *[other] `{ $expression }`
} { $access ->
    [write] writes
   *[read] reads
} through a null pointer
    .help = give the pointer a value on every rank that uses it. Memory that only rank 0 allocates does not exist on the others, and `malloc` returns NULL when memory runs out.
null-argument = { $needed ->
    [file] A library function is given NULL for its file
    [string] A library function is given NULL for a string
   *[memory] A library function is given NULL or a small number where it needs an address
}
    .help = { $needed ->
        [file] `fopen` returns NULL when it cannot open a file. Check its result, and that this rank opened the file. On a cluster this is a segmentation fault.
        [string] `argv[argc]` is NULL, so check `argc` and set the arguments. `getenv`, `strtok` and `fgets` can return NULL too.
       *[memory] give the pointer a value on every rank that uses it. `scanf` needs `&` before a number's variable.
    }
stray-access = { $expression ->
    [none] The program
   *[other] `{ $expression }`
} { $access ->
    [write] writes to
   *[read] reads
} memory that belongs to no variable or allocation
    .help = check the index, and that the pointer was given a value on this rank.
out-of-bounds = The program { $access ->
    [write] writes
   *[read] reads
} { $side ->
    [start] before the start
   *[end] past the end
} of { $name ->
    [none] an array
   *[other] `{ $name }`
}
    .help = an array of n elements has the indices 0 to n - 1, and a string needs one more for its closing NUL. Check the loop's limits, and the size on this rank.
reach-of-access = { $expression ->
    [none] The access reaches
   *[other] `{ $expression }` is
} { $unit ->
    [byte] byte
   *[element] element
} { $index }, counting from 0.
use-after-free = The program { $access ->
    [write] writes to
   *[read] reads
} { $name ->
    [none] memory
   *[other] `{ $name }`
} after it was freed
    .help = free memory after its last use. A pointer into a vector, or into a block given to `realloc`, ends when that grows.
use-out-of-scope = The program { $access ->
    [write] writes to
   *[read] reads
} { $name ->
    [none] a local variable
   *[other] `{ $name }`
} after the end of its block
    .help = a local variable ends at the closing brace of its block. Declare it further out.
freed-on-line = It was freed on line { $line }.
allocation-failed = An allocation failed: a rank has at most { $mebibytes } MiB of memory
    .help = check how its size is computed, and that every variable in it has a value on this rank. For more memory, run the program on a cluster.
double-free = { $name ->
    [none] A block
   *[other] `{ $name }`
} is freed twice
    .help = free each block once. Setting the pointer to NULL afterwards makes a second `free` harmless.
invalid-free = { $is_inside ->
    [true] The program frees a pointer into the middle of { $name ->
        [none] a block
       *[other] `{ $name }`
    }
   *[false] The program frees { $name ->
        [none] a pointer that is no live allocation
       *[other] `{ $name }`, which was not allocated
    }
}
    .help = `free` takes exactly the pointer that `malloc` returned, once, or NULL. On a rank that allocates nothing, start the pointer as NULL.

## Buffers that are too small

call-out-of-bounds = { $function } { $role ->
    [send] reads
   *[recv] writes
} { $side ->
    [start] before the start
   *[end] past the end
} of `{ $name }`
receive-may-overflow = { $function } offers more room than `{ $name }` has
    .help = this message happened to fit; a longer one would overwrite other variables.
message-too-long = The message has { $bytes } bytes.
reach-of-count = It { $role ->
    [send] sends
   *[recv] receives up to
} { $count } × { $datatype }.
    .help = the count is in elements, not bytes, and the buffer must hold that many.
reach-per-rank = It { $role ->
    [send] sends { $count } × { $datatype } to
   *[recv] receives { $count } × { $datatype } from
} each of { $ranks } ranks, { $total } in all.
    .help = the count is per rank. For uneven parts, use { $role ->
        [send] MPI_Scatterv
       *[recv] MPI_Gatherv
    } or another call with a count for each rank.
reach-of-part = It { $role ->
    [send] sends { $count } × { $datatype } to
   *[recv] receives { $count } × { $datatype } from
} rank { $peer }, starting at displacement { $first }.
    .help = each displacement plus its count must stay inside the buffer. Both are in elements.
reach-of-extent = It covers { $count } × { $datatype }. Each has { $size } bytes of data and an extent of { $extent } bytes, so the last one ends at byte { $bytes }.
    .help = each element starts one extent after the one before, and the extent includes the gaps. To interleave elements, such as the columns of a matrix, shorten the extent with MPI_Type_create_resized.
reach-of-displacements = The blocks of { $datatype } lie from byte { $first } to byte { $end } of the buffer.
    .help = displacements count bytes from the buffer argument. Use `offsetof`, or subtract the buffer's own address from each result of MPI_Get_address.
reach-of-argument = It { $role ->
    [send] reads
   *[recv] writes
} { $count } { $unit ->
    [byte] { $count ->
        [1] byte
       *[other] bytes
    }
   *[element] { $count ->
        [1] element
       *[other] elements
    }
} through its parameter `{ $parameter }`.
    .help = the variable must have the parameter's type, and an array needs an element for each request or rank. Indices start at 0.
call-starts-at = It starts at { $unit ->
    [byte] byte
   *[element] element
} { $index }, counting from 0.
object-holds = { $name ->
    [none] The array
   *[other] `{ $name }`
} holds { $count }{ $unit ->
    [byte] { " " }{ $count ->
        [1] byte
       *[other] bytes
    }
   *[element] { "" }
}{ $made ->
    [declared] { " " }(declared on line { $line })
    [allocated] { " " }(allocated on line { $line })
   *[unknown] { "" }
}.
spare-capacity = The vector has capacity for more, but that does not count.
    .help = `reserve` adds no elements to a vector. Use `resize`.
separate-rows = Each row is an allocation of its own.
    .help = rows that are allocated one by one do not follow each other in memory. Use one call for each row, or allocate the matrix in one piece.
call-on-freed = { $function } uses `{ $name }` after it was freed
    .help = free a buffer only after the last call that uses it.
call-on-out-of-scope = { $function } uses `{ $name }` after the end of its block
    .help = a local variable ends at the closing brace of its block. Declare it further out.

## Datatypes that do not describe the memory

wrong-type = { $function } treats `{ $name }` as { $datatype }, but it holds `{ $held }`
    .help = MPI converts nothing: the datatype must say what the memory holds.
wrong-sign = { $function } treats `{ $name }` as { $datatype }, but it holds `{ $held }`
    .help = the two differ in their sign, so large or negative values change their meaning.
matching-datatype = The datatype for `{ $held }` is { $datatype }.
bytes-as-characters = { $function } copies `{ $name }` byte by byte as { $datatype }, though it holds `{ $held }`
    .help = the standard's datatype for raw bytes is MPI_BYTE. A datatype that describes the values also works between different machines.
pointer-as-buffer = { $function } treats `{ $name }` as { $datatype }, but it is given the address of a pointer
    .help = pass the pointer itself, without `&`. An array of row pointers is not one block of numbers: send each row, or allocate the matrix in one piece.
container-as-buffer = { $function } treats `{ $name }` as { $datatype }, but it is given a `{ $held }` object and not its elements
    .help = such an object keeps its elements elsewhere. Pass `.data()`, for each row if it is nested.
wrong-layout = { $function } uses { $datatype } for `{ $name }`, whose layout is different
    .help = the datatype must have the same types at the same offsets as the memory.
layout-meets-field = At byte { $offset } it expects { $basic }, and the field `{ $field }` there is `{ $held }`.
layout-meets-element = At byte { $offset } it expects { $basic }, and the element there is `{ $held }`.
layout-meets-padding = At byte { $offset } it expects { $basic }, and the struct has padding there.
    .help = take the displacements from `offsetof` or MPI_Get_address.
layout-meets-middle = At byte { $offset } it expects { $basic }, which is in the middle of an element of type `{ $held }`.
    .help = check which displacements and strides count bytes, and which count elements.
pair-needs-struct = { $datatype } is a pair: a value, then an `int`.
    .help = declare a struct with these two fields in this order, such as `struct { "{" } double value; int rank; { "}" }` for MPI_DOUBLE_INT.
extent-differs = Its extent is { $extent } bytes, and `sizeof({ $held })` is { $size }.
    .help = make the two equal with MPI_Type_create_resized.

## Overlaps

send-overlaps-receive = { $function } sends from `{ $send }` and receives into `{ $receive }`, which overlap
    .help = the two buffers must not share memory. { $remedy ->
        [in-place-send] Pass MPI_IN_PLACE as the send buffer on each rank that receives, or use a second variable.
        [in-place-receive] Pass MPI_IN_PLACE as the receive buffer on the root, or use a second array.
        [replace] Use MPI_Sendrecv_replace, or a second variable.
       *[separate] Use a second variable.
    }
parts-overlap = { $function } receives the parts of ranks { $first } and { $second } into the same memory of `{ $name }`
    .help = no element may be written twice. Start each part where the one before it ends: `displs[i] = displs[i - 1] + counts[i - 1]`.
datatype-overlaps = { $function } writes some memory of `{ $name }` twice, because the blocks of { $datatype } overlap
    .help = a datatype for receiving must not cover a byte twice. Check its strides, displacements and extent.
pending-overlap = { $function } receives into memory that { $started } is still receiving into, in `{ $name }`
    .help = give each pending receive memory of its own, or wait for the first before starting the second.

## Buffers that a request owns

pending-touched = `{ $name }` is { $access ->
    [write] written
    [free] freed
   *[read] read
} while { $started } is still { $role ->
    [send] sending it
   *[recv] receiving into it
}
    .help = { $until ->
        [synchronisation] { $started } is complete only at the next fence, flush, unlock or MPI_Win_complete. Leave its buffer alone until then.
       *[wait] { $role ->
            [send] the buffer belongs to MPI until MPI_Wait or MPI_Test completes the request. Wait first, or send from a copy.
           *[recv] the message is only there once MPI_Wait or MPI_Test has completed the request. Wait first.
        }
    }
pending-used = { $function } uses `{ $name }` while { $started } is still { $role ->
    [send] sending it
   *[recv] receiving into it
}
    .help = { $until ->
        [synchronisation] complete { $started } with a fence, flush or unlock first, or give each call a buffer of its own.
       *[wait] complete the first request with MPI_Wait, or give each call a buffer of its own.
    }
pending-changed = `{ $name }` was changed while { $started } was still sending it
    .help = the buffer belongs to MPI until MPI_Wait or MPI_Test completes the request. Wait first, or send from a copy.
pending-out-of-scope = `{ $name }` goes out of scope before { $started } is complete
    .help = { $until ->
        [synchronisation] the buffer must exist until the fence, flush or unlock that completes { $started }. Declare it outside the block.
       *[wait] the buffer must exist until MPI_Wait. Declare it outside the loop or function, with an element for each request, or wait inside the block.
    }

## Misunderstandings

result-never-received = `{ $name }` is read on a rank where { $started } never filled it
    .help = only the root, rank { $root }, receives the result. Use { $instead } if every rank needs it.
scatter-leaves-rest = { $function } leaves { $left ->
    [1] the last element
   *[other] the last { $left } elements
} of `{ $name }` behind: it holds { $total }, and { $ranks } ranks get { $count } each
    .help = let the root handle the rest, or use MPI_Scatterv for uneven parts.
