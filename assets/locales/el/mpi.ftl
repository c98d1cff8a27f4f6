# Greek: a model-written translation.

null-pointer = Η { $function } πήρε μηδενικό δείκτη για το `{ $argument }`.
    .help = δώστε τη διεύθυνση μιας μεταβλητής ή έναν πίνακα.
wild-pointer = Ο δείκτης που πήρε η { $function } για το `{ $argument }` δείχνει έξω από τη μνήμη του προγράμματος.
    .help = ελέγξτε ότι αρχικοποιήθηκε και ότι η μεταβλητή δόθηκε με `&`.
null-status = Η { $function } πήρε μηδενικό δείκτη για το `{ $argument }`. Το Open MPI το δέχεται, αλλά το MPICH τερματίζει.
    .help = αν δεν χρειάζεστε το status, δώστε MPI_STATUS_IGNORE, ή MPI_STATUSES_IGNORE για πίνακα.
null-buffer = Η { $function } πήρε μηδενικό δείκτη για το `{ $argument }`, ενώ το πλήθος είναι { $count }.
    .help = δεσμεύστε τον buffer σε κάθε διεργασία που τον χρησιμοποιεί. Μόνο ο buffer της ρίζας στις Scatter, Gather και Reduce μπορεί να είναι μηδενικός στις άλλες.
outside-memory = Το `{ $argument }` της { $function } βγαίνει έξω από τη μνήμη του προγράμματος.
    .help = ελέγξτε ότι ο δείκτης αρχικοποιήθηκε, ότι η μεταβλητή δόθηκε με `&` και ότι το πλήθος χωρά στον buffer.
misplaced-in-place = Το MPI_IN_PLACE δεν επιτρέπεται ως `{ $argument }` της { $function } σε αυτή τη διεργασία.
    .help = το MPI_IN_PLACE αντικαθιστά τον buffer αποστολής (στη Scatter, τον buffer λήψης). Σε κλήση με ρίζα, το δίνει μόνο η ρίζα.
pack-overrun = Η { $function } χρειάζεται { $needed } byte του `{ $argument }`, αλλά μετά το `position` μένουν μόνο { $left }.
    .help = η MPI_Pack_size λέει πόσο χώρο θέλουν τα δεδομένα. Θέστε το `position` σε 0 πριν από την πρώτη Pack ή Unpack.
no-attached-room = Η { $function } χρειάζεται { $needed } byte προσαρτημένου buffer, και υπάρχουν { $attached }.
    .help = καλέστε πρώτα την MPI_Buffer_attach, με το μέγεθος του μηνύματος συν MPI_BSEND_OVERHEAD.
already-attached = Η { $function } κλήθηκε ενώ είναι προσαρτημένος άλλος buffer.
    .help = μια διεργασία έχει έναν buffer τη φορά. Καλέστε πρώτα την MPI_Buffer_detach.

null-handle = Η { $function } πήρε { $null } για το `{ $argument }`.
    .help = ένα handle είναι μηδενικό αφού αποδεσμευτεί, και στις διεργασίες που αφήνει έξω ένας κατασκευαστής. Ελέγξτε για { $null } πριν το χρησιμοποιήσετε.
bad-handle = Το `{ $argument }` της { $function } δεν είναι έγκυρο { $expected }.
    .help = ελέγξτε ότι πήρε τιμή πριν από την κλήση και ότι τα ορίσματα είναι στη σωστή σειρά.
freed-handle = Το `{ $argument }` της { $function } έχει ήδη αποδεσμευτεί ή ολοκληρωθεί.
    .help = η αποδέσμευση ή η ολοκλήρωση ενός handle ακυρώνει και κάθε αντίγραφό του.
frees-predefined = Η { $function } δεν μπορεί να αποδεσμεύσει το { $name }, που είναι προκαθορισμένο.
    .help = αποδεσμεύετε μόνο τα handles που δημιούργησε το πρόγραμμά σας.
predefined-attribute = Η { $function } δεν μπορεί να αλλάξει προκαθορισμένο γνώρισμα.
    .help = φτιάξτε δικό σας κλειδί με την MPI_Comm_create_keyval.
wrong-request = Η { $function } { $needs ->
        [inactive] χρειάζεται μόνιμο αίτημα που δεν είναι ενεργό.
        [active] χρειάζεται ενεργό αίτημα.
        [generalized] χρειάζεται αίτημα από την MPI_Grequest_start.
       *[other] δεν εφαρμόζεται σε αίτημα συλλογικής κλήσης.
    }
    .help = ολοκληρώστε ένα ενεργό αίτημα με Wait ή Test. Μόνο αιτήματα από κλήσεις όπως η MPI_Send_init μπορούν να ξεκινήσουν ξανά.
wrong-communicator = Η { $function } { $needs ->
        [intra] δεν λειτουργεί σε intercommunicator.
        [inter] χρειάζεται intercommunicator.
        [cartesian] χρειάζεται communicator από την MPI_Cart_create.
        [graph] χρειάζεται communicator από την MPI_Graph_create.
        [distributed] χρειάζεται communicator από την MPI_Dist_graph_create.
       *[other] χρειάζεται communicator με τοπολογία.
    }
    .help = ο κατασκευαστής αφήνει τον παλιό communicator όπως είναι. Δώστε τον νέο.

negative-count = Το `{ $argument }` της { $function } είναι { $value }.
    .help = το πλήθος δεν μπορεί να είναι αρνητικό. Ελέγξτε πώς υπολογίστηκε και ότι πήρε τιμή σε αυτή τη διεργασία.
out-of-range = Το `{ $argument }` της { $function } είναι { $value }, ενώ πρέπει να είναι από { $low } έως { $high }.
    .help = ελέγξτε πώς υπολογίστηκε και ότι τα ορίσματα είναι στη σωστή σειρά.
not-one-of = Το `{ $argument }` της { $function } είναι { $value }, ενώ πρέπει να είναι ένα από τα { $choices }.
    .help = ελέγξτε ότι τα ορίσματα είναι στη σωστή σειρά.
bad-rank = Το `{ $argument }` της { $function } είναι { $value }, ενώ οι διεργασίες εδώ είναι από 0 έως { $last }.
    .help = όπου δεν υπάρχει γείτονας, δώστε MPI_PROC_NULL ή κλείστε τον κύκλο με `(rank + size - 1) % size`. Αν το πρόγραμμα περιμένει περισσότερες διεργασίες από { $size }, αυξήστε τες.
bad-root = Η ρίζα της { $function } είναι { $value }, ενώ οι διεργασίες εδώ είναι από 0 έως { $last }.
    .help = όλες οι διεργασίες δίνουν την ίδια ρίζα, που είναι διεργασία του communicator (έχει { $size }).
bad-tag = Το `{ $argument }` της { $function } είναι { $value }.
    .help = η ετικέτα είναι αριθμός από 0 έως { $largest }. Μια λήψη μπορεί να δώσει και MPI_ANY_TAG.
misplaced-wildcard = Η { $function } πήρε { $wildcard } για το `{ $argument }`.
    .help = μπαλαντέρ επιτρέπεται μόνο σε λήψη ή Probe. Η αποστολή ορίζει τον προορισμό και την ετικέτα της.
repeated-rank = Η διεργασία { $value } εμφανίζεται δύο φορές στο `{ $argument }` της { $function }.
    .help = μια ομάδα περιέχει κάθε διεργασία μία φορά.
not-a-subgroup = Η ομάδα που δόθηκε στην { $function } έχει μέλη που δεν ανήκουν στον communicator.
    .help = φτιάξτε την ομάδα από την MPI_Comm_group του ίδιου communicator.
overlapping-groups = Οι δύο ομάδες της { $function } έχουν κοινή διεργασία.
    .help = το `remote_leader` είναι ο αρχηγός της άλλης ομάδας, με τον αριθμό του στον `peer_comm`.
grid-too-large = Η { $function } περιγράφει { $cells } διεργασίες, ενώ ο communicator έχει { $size }.
    .help = εκτελέστε με τουλάχιστον { $cells } διεργασίες, ή αφήστε την MPI_Dims_create να διαλέξει τα μεγέθη.
grid-does-not-divide = Η { $function } δεν μπορεί να διατάξει { $nodes } διεργασίες με μεγέθη που έχουν γινόμενο { $fixed }.
    .help = το γινόμενο των μεγεθών πρέπει να ισούται με το πλήθος των διεργασιών. Η MPI_Dims_create συμπληρώνει μόνο όσα είναι 0, γι' αυτό μηδενίστε τα πρώτα.
bad-info-text = Το `{ $argument }` της { $function } είναι κενό ή ξεπερνά τους { $longest } χαρακτήρες.
    .help = συντομεύστε το.
no-such-info-key = Η { $function } δεν βρήκε το κλειδί `{ $key }`.
    .help = η MPI_Info_get λέει αν υπάρχει ένα κλειδί.

uncommitted = Η { $function } πήρε για το `{ $argument }` τύπο δεδομένων που δεν έχει καταχωριστεί.
    .help = καλέστε την MPI_Type_commit για έναν παράγωγο τύπο πριν επικοινωνήσετε με αυτόν.
type-too-large = Ο τύπος δεδομένων της { $function } είναι πολύ μεγάλος ή πολύ βαθιά εμφωλευμένος.
    .help = ελέγξτε τα πλήθη, τα βήματα και τις μετατοπίσεις του.
no-contents = Η { $function } πήρε προκαθορισμένο τύπο δεδομένων, που δεν έχει περιεχόμενα.
    .help = ρωτήστε πρώτα την MPI_Type_get_envelope: για προκαθορισμένο τύπο ο combiner είναι MPI_COMBINER_NAMED.
unknown-representation = Η { $function } δεν γνωρίζει την αναπαράσταση δεδομένων `{ $name }`.
    .help = το πακετάρισμα χρησιμοποιεί "external32". Τα αρχεία χρησιμοποιούν "native" ή "external32".
op-not-defined = Η πράξη { $op } δεν ορίζεται για { $datatype }.
    .help = οι MPI_SUM, MPI_PROD, MPI_MAX και MPI_MIN θέλουν αριθμούς· οι λογικές πράξεις και οι πράξεις bit θέλουν ακεραίους.
op-on-pairs = Η πράξη { $op } δεν ορίζεται για { $datatype }, που είναι ζεύγος τιμής και δείκτη θέσης.
    .help = ο τύπος δεδομένων για την τιμή μόνη της είναι ο { $single }. Τα ζεύγη προορίζονται για τις MPI_MAXLOC και MPI_MINLOC.
op-needs-pairs = Η πράξη { $op } θέλει ζεύγη τιμής και δείκτη, όχι { $datatype }.
    .help = κάντε αναγωγή σε δομή με την τιμή και έναν int, με τύπο ζεύγους όπως MPI_DOUBLE_INT ή MPI_2INT. Για την τιμή μόνη της, χρησιμοποιήστε MPI_MAX ή MPI_MIN.
op-on-derived-type = Η πράξη { $op } δεν ορίζεται για παράγωγο τύπο δεδομένων.
    .help = κάντε αναγωγή στα βασικά στοιχεία, με τον δικό τους τύπο και μεγαλύτερο πλήθος, ή γράψτε την πράξη με την MPI_Op_create.
op-only-for-windows = Η πράξη { $op } δεν μπορεί να χρησιμοποιηθεί στην { $function }.
    .help = είναι μόνο για μονόπλευρες κλήσεις όπως η MPI_Accumulate.
op-on-characters = Το πρότυπο δεν ορίζει την πράξη { $op } για τον { $datatype }, που είναι για κείμενο. Το MPICH την επιτρέπει.
    .help = για μικρούς αριθμούς, χρησιμοποιήστε MPI_SIGNED_CHAR ή MPI_UNSIGNED_CHAR.

truncated = Το μήνυμα από τη διεργασία { $sender } έχει { $elements } × { $datatype } ({ $sent } byte), ενώ το πλήθος της λήψης είναι { $count } ({ $room } byte).
    .help = το πλήθος μιας λήψης είναι το μέγιστο που δέχεται. Κάντε το τουλάχιστον ίσο με του αποστολέα, ή ρωτήστε πρώτα τις MPI_Probe και MPI_Get_count.
types-differ = Η διεργασία { $sender } έστειλε { $sent }, ενώ η λήψη περιμένει { $expected }.
    .help = το MPI αντιγράφει byte χωρίς να τα μετατρέπει. Χρησιμοποιήστε τον ίδιο τύπο δεδομένων και στις δύο πλευρές.
type-names-differ = Η διεργασία { $sender } έστειλε { $sent }, ενώ η λήψη περιμένει { $expected }. Σε αυτή τη μηχανή τυχαίνει να συμπίπτουν.
    .help = χρησιμοποιήστε τον ίδιο τύπο δεδομένων και στις δύο πλευρές.
ready-send-too-early = Μια αποστολή τύπου ready από τη διεργασία { $sender } έφτασε πριν ξεκινήσει η λήψη της.
    .help = η MPI_Rsend επιτρέπεται μόνο όταν είναι γνωστό ότι η λήψη έχει ξεκινήσει. Η MPI_Send είναι πάντα ασφαλής.
collective-amount = Στην { $function } άλλη διεργασία έστειλε { $sent } byte, ενώ αυτή περιμένει { $expected }.
    .help = οι ποσότητες πρέπει να είναι ίσες. Στις Scatter, Gather και Alltoall κάθε πλήθος είναι ανά διεργασία, όχι συνολικό.
groups-differ = Η διεργασία { $other } ανήκει σε αυτή την ομάδα, αλλά έδωσε άλλη στην { $function }.
    .help = όλα τα μέλη μιας ομάδας δίνουν την ίδια αυτή ομάδα.
topologies-differ = Η διεργασία { $other } περιέγραψε άλλη τοπολογία στην { $function }.
    .help = όλες οι διεργασίες δίνουν τα ίδια μεγέθη, περιοδικότητες ή ακμές.

before-init = Η { $function } κλήθηκε πριν από την MPI_Init.
    .help = καλέστε πρώτα την MPI_Init, στην αρχή της `main`.
after-finalize = Η { $function } κλήθηκε μετά την MPI_Finalize.
    .help = καλέστε την MPI_Finalize τελευταία.
clock-outside-mpi = Η { $function } κλήθηκε πριν από την MPI_Init ή μετά την MPI_Finalize. Μερικές βιβλιοθήκες MPI τότε τερματίζουν.
    .help = μεταφέρετέ την ανάμεσα στις δύο.
init-twice = Το MPI έχει ήδη ξεκινήσει, οπότε η { $function } αποτυγχάνει.
    .help = ένα πρόγραμμα καλεί την MPI_Init μία φορά και δεν μπορεί να ξεκινήσει ξανά μετά την MPI_Finalize.
no-finalize = Αυτή η διεργασία τερμάτισε χωρίς να καλέσει την MPI_Finalize.
    .help = κάθε διεργασία καλεί την MPI_Finalize πριν τερματίσει. Για να σταματήσουν όλες μετά από σφάλμα, καλέστε την MPI_Abort.
aborted = Το πρόγραμμα κάλεσε την MPI_Abort με κωδικό { $code }.
    .help = η MPI_Abort τερματίζει όλες τις διεργασίες. Η έξοδος ίσως λέει τον λόγο.
callback-failed = Μια συνάρτηση που κάλεσε η { $function } επέστρεψε τον κωδικό σφάλματος { $code }.
    .help = μια συνάρτηση callback επιστρέφει MPI_SUCCESS όταν όλα πάνε καλά.
raised = Το πρόγραμμα σήμανε τον κωδικό σφάλματος { $code } με την { $function }.
    .help = ο προεπιλεγμένος χειριστής σφαλμάτων τερματίζει την εκτέλεση.
unreceived-message = Ένα μήνυμα από τη διεργασία { $sender } προς τη διεργασία { $receiver }, με ετικέτα { $tag } και { $bytes } byte, δεν λήφθηκε ποτέ.
    .help = κάθε αποστολή θέλει μια λήψη πριν από την MPI_Finalize. Ελέγξτε στον παραλήπτη τα όρια του βρόχου, την πηγή και την ετικέτα.
unfinished-request = Το αίτημα της { $started } δεν ολοκληρώθηκε πριν από την MPI_Finalize.
    .help = ολοκληρώνετε κάθε αίτημα με MPI_Wait ή MPI_Waitall. Δώστε σε κάθε κλήση δική της μεταβλητή αιτήματος.
request-overwritten = Το αίτημα της { $started } χάνεται: πριν ολοκληρωθεί, η { $by } στη γραμμή { $line } αποθηκεύει άλλο στην ίδια μεταβλητή.
    .help = η MPI_Wait ολοκληρώνει μόνο το τελευταίο αίτημα της μεταβλητής. Χρησιμοποιήστε πίνακα με ένα στοιχείο ανά κλήση, και την MPI_Waitall.
frees-active-receive = Η { $function } αποδεσμεύει λήψη που εκκρεμεί ακόμη, οπότε το πρόγραμμα δεν θα μάθει πότε έφτασαν τα δεδομένα.
    .help = αντί γι' αυτό, ολοκληρώστε τη με την MPI_Wait.
leaked = Ό,τι δημιούργησε εδώ η { $made } δεν αποδεσμεύτηκε ποτέ.
    .help = καλέστε την { $free } όταν δεν το χρειάζεστε πια.

old-name = Η { $function } καταργήθηκε στο MPI 3. Εδώ λειτουργεί, αλλά το Open MPI την απορρίπτει.
    .help = η σημερινή μορφή είναι { $modern }.
old-bound-marker = Τα MPI_LB και MPI_UB καταργήθηκαν στο MPI 3. Εδώ λειτουργούν, αλλά το Open MPI τα απορρίπτει.
    .help = ορίστε τα όρια ενός τύπου με την MPI_Type_create_resized.
unsupported = Το εργαστήριο δεν υποστηρίζει την { $function }.
    .help = δεν είναι λάθος του προγράμματός σας. Η «Εκτέλεση σε συστοιχία» σάς δίνει τα αρχεία για να το τρέξετε με πραγματικό MPI.
unsupported-service = Το εργαστήριο δεν υποστηρίζει το εξής: { $what }
    .help = δεν είναι λάθος του προγράμματός σας. Αφαιρέστε την κλήση ή εκτελέστε το πρόγραμμα σε συστοιχία.
program-fault = Το πρόγραμμα σταμάτησε μόνο του: { $what }
    .help = η έξοδος ίσως λέει περισσότερα.
out-of-memory = Η { $function } χρειάζεται { $bytes } byte, περισσότερα απ' όσα απομένουν σε αυτή τη διεργασία.
    .help = μικρύνετε τους πίνακες ή αποδεσμεύστε όσους δεν χρειάζεστε πια.
too-many-handles = Η { $function } δεν μπορεί να δημιουργήσει άλλο { $expected }: υπάρχουν ήδη πάνω από ένα εκατομμύριο.
    .help = αποδεσμεύστε ή ολοκληρώστε όσα δεν χρειάζεστε πια.
