shared-across-nodes = Η { $function } χρειάζεται διεργασίες του ίδιου κόμβου, αλλά η διεργασία { $rank } βρίσκεται στον node{ $node } και η διεργασία { $other } στον node{ $other_node }
    .help = οι κόμβοι δεν μοιράζονται μνήμη. Φτιάξτε έναν communicator για κάθε κόμβο με την MPI_Comm_split_type και το MPI_COMM_TYPE_SHARED, και δεσμεύστε εκεί το παράθυρο.
