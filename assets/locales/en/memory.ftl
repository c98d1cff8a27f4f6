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
    .help = check that every recursion ends. A browser allows some thousands of nested calls, which is fewer than a cluster does.
no-memory-left = The browser has no memory left for this rank
    .help = a rank may use up to { $mebibytes } MiB, if the computer has that much for each. Use fewer ranks or smaller arrays.
uncaught-exception = A C++ exception was thrown and never caught
    .help = catch it, or mend its cause. On a cluster this ends the whole job.
dead-end = The program reached a point from which it cannot go on
    .help = check that each function with a result ends in `return`, and that its declaration agrees with its definition.
crash = The program crashed: { $reason }
