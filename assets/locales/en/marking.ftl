# The rules of an exercise, and why a case fails.

rule-only = Move data with { $way ->
    [collective] collective
    [point-to-point] point-to-point
   *[one-sided] one-sided
  } calls only.
rule-without = Do not move data with { $way ->
    [collective] collective
    [point-to-point] point-to-point
   *[one-sided] one-sided
  } calls.
rule-same-way = Use the kind of communication that the exercise is about: collective, point-to-point or one-sided.
rule-most-calls = Calls that move data: at most { $most } on each rank.
rule-nonblocking = Every send must be nonblocking.
rule-derived-type = Move the data with a derived datatype.
rule-require = Call `{ $name }`.
rule-forbid = Do not call `{ $name }`.
rule-communicates = A rank must receive other ranks’ data, not work it out for itself.
rule-balanced = Divide the work: no rank does all of it, and the ranks do not each repeat it.
mark-wrong-line = Rank { $rank } should print `{ $expected }`, but prints `{ $found }`.
mark-missing-line = Rank { $rank } should print `{ $expected }`, but that line is missing or out of order.
mark-spare-line = Rank { $rank } also prints `{ $found }`, which is one result too many.
mark-wrong-file = The file `{ $name }` does not hold what it should.
mark-not-received = Rank { $rank } should receive the value { $expected }, but it is missing or out of order.
mark-not-heard = The result of rank { $rank } needs data of rank { $sender }, but no message brings it there.
mark-messages-unused = The program prints the same when other values arrive, so its result does not come from its messages.
mark-other-way = Line { $line } moves data with `{ $name }`, but this exercise does not allow { $way ->
    [collective] collective
    [point-to-point] point-to-point
   *[one-sided] one-sided
  } calls.
mark-forbidden-call = Line { $line } calls `{ $name }`, which this exercise does not allow.
mark-too-many-calls = `{ $name }` on line { $line } is one call too many. Calls that move data: at most { $most } on each rank.
mark-blocking-send = `{ $name }` on line { $line } blocks, but every send must be nonblocking.
mark-no-derived-type = No call moves data with a derived datatype.
mark-no-work = No rank does any of the work that should be divided.
mark-one-rank-works = The work should be divided, but rank { $rank } does { $percent }% of it.
mark-work-repeated = The work should be divided, but the ranks repeat it: rank { $rank } does { $percent }% of what one rank alone would do.
mark-not-tried = This case was not tried, as two others had already met a limit.
mark-not-recorded = The exercise has no recorded result for this case. Make the students’ copy again.
mark-solution-breaks-rule = The exercise’s own solution breaks one of its rules.
mark-solution-unbalanced = The exercise asks for divided work, but its own solution does not divide it on this case.
lesson-unknown-function = `{ $name }` is not one of MPI’s functions. Write its name as in C.
lesson-unused-number = `{ $name }` stands neither in this case’s `args` nor in its `stdin`.
