# Greek: a model-written translation.

python-exception = { $exception }{ $message ->
        [none] { "" }
       *[other] : { $message }
    }
    .help = το πρόγραμμα δεν έπιασε αυτή την εξαίρεση, οπότε η εκτέλεση τερματίζει. Το traceback είναι στην έξοδο της διεργασίας.
python-frame = { $file }, γραμμή { $line }, στην `{ $name }`
python-syntax = { $exception }{ $message ->
    [none] { "" }
   *[other] : { $message }
}
python-two = Το `{ $file }` είναι γραμμένο για Python 2, ενώ το εργαστήριο τρέχει Python 3
    .help = κάντε αυτές τις αλλαγές. Ελέγξτε και κάθε διαίρεση: στην Python 3 το `7 / 2` κάνει 3.5 και το `7 // 2` κάνει 3.
python-change = { $count ->
    [1] Γραμμή { $lines }
   *[other] Γραμμές { $lines }
}: το `{ $old }` γίνεται `{ $new }`.
python-package-missing = Το εργαστήριο δεν έχει το πακέτο Python `{ $name }`
    .help = έχει την πρότυπη βιβλιοθήκη, το numpy και το mpi4py. Αν είναι δικό σας module, ελέγξτε το όνομά του και προσθέστε το αρχείο του στο έργο. Η «Εκτέλεση σε συστοιχία» σάς δίνει τα αρχεία για να το τρέξετε αλλού.
python-method-missing = Το εργαστήριο δεν υποστηρίζει το `{ $name }` του mpi4py
    .help = δεν είναι λάθος του προγράμματός σας. Το εργαστήριο υλοποιεί το MPI 3.1, και αυτό ήρθε με νεότερο πρότυπο.
python-service-missing = Το εργαστήριο δεν υποστηρίζει { $what ->
        [threads] εκκίνηση νημάτων
        [processes] εκκίνηση νέων διεργασιών
       *[system] αυτή την υπηρεσία του λειτουργικού συστήματος
    }
    .help = δεν είναι λάθος του προγράμματός σας. Εδώ μια διεργασία είναι ένα νήμα, χωρίς δίκτυο ή κέλυφος.
python-out-of-memory = MemoryError: αυτή η διεργασία χρειάζεται πάνω από { $mebibytes } MiB
    .help = μικρύνετε τους πίνακες ή διαγράψτε όσους δεν χρειάζεστε πια.
python-main-missing = Το αρχείο εκκίνησης, `{ $name }`, δεν υπάρχει στα αρχεία

dtype-differs = Η { $function } χειρίζεται { $name ->
        [none] έναν πίνακα
       *[other] το `{ $name }`
    } ως { $datatype }, ενώ το dtype του είναι { $dtype }
    .help = το MPI δεν μετατρέπει τίποτα: ο τύπος δεδομένων πρέπει να περιγράφει ό,τι περιέχει ο πίνακας. { $matching ->
        [none] Ελέγξτε τους τύπους του και τις μετατοπίσεις των πεδίων του.
       *[other] Χρησιμοποιήστε { $matching }, αλλάξτε το dtype του πίνακα, ή δώστε μόνο τον πίνακα ώστε να διαλέξει τον τύπο το mpi4py.
    }
array-too-small = Η { $function } ξεπερνά το τέλος { $name ->
        [none] ενός πίνακα
       *[other] του `{ $name }`
    }: καλύπτει { $needed } × { $unit }, ενώ ο πίνακας χωρά { $holds }
    .help = μεγαλώστε τον πίνακα ή μικρύνετε το πλήθος. Στις Scatter, Gather και Alltoall το πλήθος είναι ανά διεργασία.
array-changed-while-sending = { $name ->
        [none] Ένας πίνακας
       *[other] Ο πίνακας `{ $name }`
    } άλλαξε ενώ η { $started } τον έστελνε ακόμη
    .help = ο πίνακας ανήκει στο MPI ώσπου η MPI_Wait να ολοκληρώσει το αίτημα. Περιμένετε πρώτα, ή στείλτε αντίγραφο.
object-met-buffer-receive = Η διεργασία { $sender } έστειλε αντικείμενο Python, ενώ η { $function } περιμένει buffer αριθμών
    .help = οι κλήσεις με πεζό σειριοποιούν ένα αντικείμενο (pickle), ενώ με κεφαλαίο αντιγράφουν τη μνήμη ενός πίνακα. Ταιριάξτε την MPI_send με την MPI_recv, και την MPI_Send με την MPI_Recv.
buffer-met-object-receive = Η διεργασία { $sender } έστειλε buffer, ενώ η { $function } περιμένει αντικείμενο Python
    .help = οι κλήσεις με πεζό σειριοποιούν ένα αντικείμενο (pickle), ενώ με κεφαλαίο αντιγράφουν τη μνήμη ενός πίνακα. Ταιριάξτε την MPI_send με την MPI_recv, και την MPI_Send με την MPI_Recv.

null-buffer-python = δημιουργήστε τον πίνακα σε κάθε διεργασία που τον χρησιμοποιεί. Μόνο ο buffer της ρίζας στις Scatter, Gather και Reduce μπορεί να είναι `None` στις άλλες.
op-needs-pairs-python = χρησιμοποιήστε δομημένο dtype με την τιμή και έναν int32, με `align=True` και τύπο ζεύγους όπως MPI_DOUBLE_INT. Ή κάντε αναγωγή σε πλειάδες `(value, rank)` με την MPI_reduce.
truncated-python = μια λήψη δεν δέχεται περισσότερα απ' όσα χωρά ο πίνακάς της. Μεγαλώστε τον, ή ρωτήστε πρώτα τις MPI_Probe και MPI_Get_count. Η MPI_irecv έχει χώρο για 32 KiB, εκτός αν της δοθεί μεγαλύτερο `bytearray`.
types-differ-python = το MPI αντιγράφει byte χωρίς να τα μετατρέπει. Δώστε στους πίνακες το ίδιο dtype και στις δύο πλευρές: το `np.arange(n)` είναι int64, ενώ το `np.empty(n)` float64.
collective-types-differ-python = το MPI δεν μετατρέπει τιμές. Δώστε στους πίνακες το ίδιο dtype σε όλες τις διεργασίες: το `np.arange(n)` είναι int64, ενώ το `np.empty(n)` float64.
collectives-differ-python = όλες οι διεργασίες ενός communicator πρέπει να κάνουν τις ίδιες συλλογικές κλήσεις με την ίδια σειρά, όλες με κεφαλαίο ή όλες με πεζό. Ψάξτε για συλλογική κλήση μέσα σε `if rank == …:`, ή σε βρόχο με περισσότερες επαναλήψεις σε κάποιες διεργασίες.
unfinished-request-python = κρατήστε ό,τι επιστρέφει η κλήση και ολοκληρώστε το με MPI_Wait ή MPI_Waitall. Ένα αίτημα που το πρόγραμμα πετά δεν ολοκληρώνεται ποτέ.
before-init-python = με `mpi4py.rc.initialize = False`, το πρόγραμμα καλεί πρώτα το ίδιο την MPI_Init.
init-twice-python = η εισαγωγή του MPI από το mpi4py ξεκινά το MPI. Αφαιρέστε αυτή την κλήση.
after-finalize-python = το mpi4py τερματίζει το MPI στο τέλος του προγράμματος, άρα μπορείτε να παραλείψετε την MPI_Finalize.
no-finalize-python = τερματίστε μια διεργασία με `sys.exit`, που τερματίζει και το MPI. Αν το πρόγραμμα ξεκινά μόνο του το MPI, καλεί και την MPI_Finalize.
missing-file-python = ένα πρόγραμμα βλέπει τα αρχεία του έργου του και όσα δημιουργεί. Ανεβάστε ή σύρετε εδώ το αρχείο δεδομένων.
