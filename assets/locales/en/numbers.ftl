## Values that nothing has set

unset-used = { $expression ->
    [none] The program uses a value that nothing has set
   *[other] The program uses `{ $expression }`, which nothing has set
}
    .help = give it a value on every rank before this line. A local variable and a block from `malloc` or `new` begin with whatever the memory held, and MPI fills a buffer only on the ranks that receive something.
unset-printed = The program prints a value that nothing has set
    .help = `np.empty` gives whatever the memory held, and MPI fills a buffer only on the ranks that receive something. Use `np.zeros`, or set every element.
unset-reduced = { $function } combines { $index ->
    [none] `{ $name }`
   *[other] element { $index } of `{ $name }`
}, which nothing has set on rank { $rank }
    .help = a reduction takes every element from every rank. A rank that has nothing to add must give a neutral value, such as 0 for a sum.
unset-accumulated = An accumulation adds to memory that nothing has set, in the window of rank { $rank }
    .help = give the window's memory its first values before the epoch begins.
unset-argument = { $function } reads `{ $name }`, which nothing has set
    .help = this argument is an input, so it needs a value before the call.
unset-since = { $name ->
    [none] It comes from the memory that
   *[other] It comes from `{ $name }`, which
} rank { $rank } { $made ->
    [declared] declares on line { $line } without a value.
    [empty] makes with `np.empty` on line { $line }.
   *[allocated] allocates on line { $line } without clearing it.
}
unset-travelled = It reached rank { $rank } through MPI.
legend-unset = never set

## Overflow

arithmetic-overflows = { $sum } is { $exact }, which does not fit in { $held ->
    [int] an `int`
   *[long] a `long`
}. The program goes on with { $wrapped }.
    .help = { $held ->
        [int] use `long`, and convert an operand before the operation, as in `(long) a * b`.
       *[long] use `double`, or reduce the numbers on the way.
    } For arithmetic that is meant to wrap, use an unsigned type.
mixing-overflows = { $sum } does not fit in the signed type `{ $held }`, and wraps around
    .help = in a hash or a random generator that is meant, but C defines it only for unsigned types and with `-fwrapv`. An optimising compiler may give other results.
reduction-overflows = { $function } overflows { $datatype }: the result of { $op }{ $index ->
    [none] {""}
   *[other] {" "}for element { $index }
} is { $exact ->
    [none] far too large
   *[other] { $exact }
}, and the program gets { $wrapped }
    .help = the result has the type of the operands, however many ranks there are. Use a wider type for the buffers and the datatype, such as 64-bit integers or `double`.

## Memory that is not the data

container-as-bytes = { $function } copies `{ $name }`, a `{ $held }`, as { $datatype }
    .help = such an object holds the address of its elements, which means nothing on another rank. Send its `size()` and then its `data()`, and resize it on the receiver.
foreign-pointer = The program follows the pointer `{ $name }`, which { $started } brought from another rank
    .help = only the address was sent, and each rank has its own memory. Allocate room on this rank, and send what the pointer leads to. A matrix of row pointers needs a call for each row, or one block for all rows.
array-orders-differ = { $name ->
    [none] An array
   *[other] `{ $name }`
} lies in memory column by column, so its elements do not meet those of { $other ->
    [none] the other array
   *[other] `{ $other }`
} that have the same indices
    .help = MPI moves memory and ignores strides, and `.T` changes only the strides. Use `np.ascontiguousarray`, or `.copy()`.
array-sent-by-columns = { $name ->
    [none] An array
   *[other] `{ $name }`
} is sent column by column, as it lies in memory
    .help = if the receiver expects rows, send `np.ascontiguousarray` of it.
array-has-gaps = { $name ->
    [none] An array
   *[other] `{ $name }`
} is a view with gaps or in reverse order, and MPI needs memory in one piece
    .help = send a `.copy()`. To receive, use an array of its own and assign that to the slice, or describe the slice with `Create_vector`.

## Random numbers

same-random-numbers = { $count } ranks draw the same random numbers, and pass on the same result on line { $line }
    .help = the same seed gives the same numbers, so further ranks add nothing. The time is the same on all ranks, and so is the seed of a C program that sets none. Add the rank to the seed.
