shared-across-nodes = Η { $function } χρειάζεται διεργασίες του ίδιου κόμβου, αλλά η διεργασία { $rank } βρίσκεται στον node{ $node } και η διεργασία { $other } στον node{ $other_node }
    .help = οι κόμβοι δεν μοιράζονται μνήμη. Φτιάξτε έναν communicator για κάθε κόμβο με την MPI_Comm_split_type και το MPI_COMM_TYPE_SHARED, και δεσμεύστε εκεί το παράθυρο.

deadlock-of-many-on-absent = Αδιέξοδο: οι διεργασίες { $ranks } περιμένουν στην { $function } { $count ->
        [1] τη διεργασία { $absent }, που έχει
       *[other] τις διεργασίες { $absent }, που έχουν
    } τελειώσει
    .help = { deadlock-on-absent.help }
many-wait-to-receive = Οι διεργασίες { $ranks } περιμένουν στην { $function }, γραμμή { $line }, μήνυμα από { $peer ->
    [none] οποιαδήποτε διεργασία
   *[other] τη διεργασία { $peer }
}{ $tag ->
    [none] { "" }
   *[other] { " " }με ετικέτα { $tag }
}.
many-wait-to-send = Οι διεργασίες { $ranks } περιμένουν στην { $function }, γραμμή { $line }, να λάβει τα μηνύματά τους η διεργασία { $peer }.
many-wait-for-others = Οι διεργασίες { $ranks } περιμένουν στην { $function }, γραμμή { $line }, { $count ->
    [1] τη διεργασία { $peers }
   *[other] τις διεργασίες { $peers }
}.
many-wait-for-one-each = Οι διεργασίες { $ranks } περιμένουν στην { $function }, γραμμή { $line }, η καθεμία μία διεργασία: { $pairs }.
many-wait-inside-collective = Οι διεργασίες { $ranks } περιμένουν η μία την άλλη μέσα στην { $function }, γραμμή { $line }.
    .help = όλες οι διεργασίες πρέπει να δίνουν σε μια συλλογική κλήση τον ίδιο communicator, την ίδια ρίζα και την ίδια ποσότητα δεδομένων. Η λειτουργία «Έλεγχος» τα συγκρίνει.
many-wait-in-ring = Οι διεργασίες { $ranks } περιμένουν στην { $function }, γραμμή { $line }, η καθεμία την επόμενη σε δακτύλιο: { $ring }.
many-would-wait-in-ring = Οι διεργασίες { $ranks } θα περίμεναν στην { $function }, γραμμή { $line }, η καθεμία την επόμενη σε δακτύλιο: { $ring }.
call-likewise = { $count ->
    [1] Η διεργασία { $ranks } κάνει
   *[other] Οι διεργασίες { $ranks } κάνουν
} την ίδια κλήση με τη διεργασία { $rank }.
waits-grouped = οι διεργασίες που περιμένουν με τον ίδιο τρόπο σχεδιάζονται ως μία

fact-rounds-cut = οι επόμενοι γύροι δεν καταγράφηκαν
algorithm-default = Προεπιλογή
algorithm-scatter-allgather-idea = Scatter και allgather: η ρίζα μοιράζει τα δεδομένα σε κομμάτια, και οι διεργασίες μετά τα ανταλλάσσουν.
algorithm-rabenseifner-idea = Αλγόριθμος του Rabenseifner: κάθε διεργασία συνδυάζει ένα κομμάτι των δεδομένων, και μετά τα κομμάτια ενώνονται.
algorithm-recursive-halving-idea = Αναδρομικός υποδιπλασιασμός: σε κάθε γύρο μια διεργασία δίνει τα μισά από όσα έχει στο ταίρι της και συνδυάζει τα άλλα μισά.
algorithm-bruck-idea = Αλγόριθμος του Bruck: τα τμήματα προωθούνται σε δέσμες, σε διπλάσια απόσταση σε κάθε γύρο.
