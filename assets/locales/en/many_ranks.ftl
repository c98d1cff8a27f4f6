## Nodes

shared-across-nodes = { $function } needs ranks that share a node, but rank { $rank } is on node{ $node } and rank { $other } on node{ $other_node }
    .help = nodes share no memory. Make a communicator for each node with MPI_Comm_split_type and MPI_COMM_TYPE_SHARED, and allocate the window on that.
