shared-across-nodes = { $function }には同じノード上のランクが必要ですが、ランク{ $rank }はnode{ $node }に、ランク{ $other }はnode{ $other_node }にあります
    .help = ノード間でメモリは共有されません。MPI_Comm_split_typeとMPI_COMM_TYPE_SHAREDでノードごとのコミュニケータを作り、その上でウィンドウを確保してください。
