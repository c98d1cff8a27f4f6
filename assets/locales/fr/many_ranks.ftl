shared-across-nodes = { $function } demande des rangs d’un même nœud, mais le rang { $rank } est sur node{ $node } et le rang { $other } sur node{ $other_node }
    .help = les nœuds ne partagent pas de mémoire. Créez un communicateur par nœud avec MPI_Comm_split_type et MPI_COMM_TYPE_SHARED, et allouez-y la fenêtre.
