## Nodes

shared-across-nodes = { $function } needs ranks that share a node, but rank { $rank } is on node{ $node } and rank { $other } on node{ $other_node }
    .help = nodes share no memory. Make a communicator for each node with MPI_Comm_split_type and MPI_COMM_TYPE_SHARED, and allocate the window on that.

## Groups of ranks

deadlock-of-many-on-absent = Deadlock: ranks { $ranks } wait in { $function } for { $count ->
        [1] rank { $absent }, which has
       *[other] ranks { $absent }, which have
    } finished
    .help = { deadlock-on-absent.help }
many-wait-to-receive = Ranks { $ranks } wait in { $function } on line { $line } for a message from { $peer ->
        [none] any rank
       *[other] rank { $peer }
    }{ $tag ->
        [none] {""}
       *[other] {" "}with tag { $tag }
    }.
many-wait-to-send = Ranks { $ranks } wait in { $function } on line { $line } until rank { $peer } receives their messages.
many-wait-for-others = Ranks { $ranks } wait in { $function } on line { $line } for { $count ->
        [1] rank { $peers }
       *[other] ranks { $peers }
    }.
many-wait-for-one-each = Ranks { $ranks } wait in { $function } on line { $line }, each for one rank: { $pairs }.
many-wait-inside-collective = Ranks { $ranks } wait for each other inside { $function } on line { $line }.
    .help = all ranks must give a collective the same communicator, root and amount of data. Check mode compares them.
many-wait-in-ring = Ranks { $ranks } wait in { $function } on line { $line }, each for the next in a ring: { $ring }.
many-would-wait-in-ring = Ranks { $ranks } would wait in { $function } on line { $line }, each for the next in a ring: { $ring }.
call-likewise = { $count ->
        [1] Rank { $ranks } makes
       *[other] Ranks { $ranks } make
    } the same call as rank { $rank }.
waits-grouped = ranks that wait alike are drawn as one

## Algorithms

fact-rounds-cut = the later rounds were not recorded
algorithm-default = Default
algorithm-scatter-allgather-idea = Scatter and allgather: the root deals the buffer out in pieces, and the ranks then swap them.
algorithm-rabenseifner-idea = Rabenseifner’s algorithm: each rank combines one piece of the buffer, and the pieces are then put together.
algorithm-recursive-halving-idea = Recursive halving: in each round a rank gives half of what it has to a partner, and combines the other half.
algorithm-bruck-idea = Bruck’s algorithm: blocks are passed on in bundles, to a rank twice as far away in each round.
