shared-across-nodes = Для { $function } нужны процессы одного узла, но процесс { $rank } находится на node{ $node }, а процесс { $other } — на node{ $other_node }
    .help = у узлов нет общей памяти. Создайте коммуникатор для каждого узла через MPI_Comm_split_type с MPI_COMM_TYPE_SHARED и выделите окно в нём.
