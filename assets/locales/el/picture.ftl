# Greek: a model-written translation.

rank-word = Διεργ.
root = ρίζα
unnamed-buffer = buffer
zoom-fit = Προσαρμογή
unit-bytes = { $amount } B
unit-kilobytes = { $amount } kB
unit-megabytes = { $amount } MB
unit-gigabytes = { $amount } GB
unit-microseconds = { $amount } µs
unit-milliseconds = { $amount } ms
unit-seconds = { $amount } s
fact-lines = { $count ->
    [1] γραμμή { $list }
   *[other] γραμμές { $list }
}
fact-messages = { $count } { $count ->
    [one] μήνυμα
   *[other] μηνύματα
}

heading-before = ΠΡΙΝ
heading-after = ΜΕΤΑ
heading-old = ΠΑΛΙΕΣ ΤΙΜΕΣ
name-in-place = { $name } (επιτόπου)
name-window = { $name } (παράθυρο)
name-buffer-at = buffer στο { $name }
no-elements = χωρίς στοιχεία
cell-index = δείκτης { $index }
group-title = { $name }: { $ranks }
rank-in-group = τοπικά { $rank }
root-keeps = η ρίζα κρατά το δικό της
only-root-receives = λαμβάνει μόνο η ρίζα
part-to-rank = στη διεργ. { $rank }
part-to = προς { $rank }
part-from-rank = από διεργ. { $rank }
part-from = από { $rank }
counts-title = Τμήματα του «{ $name }» στη διεργ. { $rank }
counts-count = Πλήθος
counts-displacement = Μετατόπιση
fact-amount = { $count } × { $datatype }
fact-amount-each = { $count } × { $datatype } ανά διεργασία
fact-root = ρίζα { $rank }
fact-root-in-group = ρίζα { $local } στο { $name } = { $ranks }
fact-tag = ετικέτα { $tag }
legend-badge = από ποια διεργασία ήρθε η τιμή
legend-part = η διεργασία όπου πάει ή απ’ όπου έρχεται ένα τμήμα
legend-rounded = στρογγυλεμένο: επιλέξτε κελί για όλα τα ψηφία
legend-gap = μνήμη που παραλείπει η κλήση
legend-out-of-bounds = έξω από τη μεταβλητή
legend-unsent = δεν στάλθηκε
legend-untouched = δεν το έγραψε το MPI
legend-never-arrived = δεν έφτασε
legend-unrecorded = δεν καταγράφηκε
legend-hidden = κρυφό
legend-heat = εντονότερο = μεγαλύτερο, { $least } έως { $most }
legend-sampled = μισό ύψος: γνωστό από ένα μόνο δείγμα
explain-predict = Τι θα περιέχουν οι buffers δεξιά; Αποφασίστε, και μετά δείτε το αποτέλεσμα.
explain-no-elements = Σε αυτό το βήμα δεν φτάνει πουθενά κανένα στοιχείο.
explain-out-of-bounds = Το `{ $name }` είναι έξω από τη μεταβλητή: η κλήση αγγίζει μνήμη που δεν της ανήκει.
explain-one-sided = Μια μονόπλευρη κλήση απλώς ξεκινά τη μεταφορά: το αποτέλεσμα υπάρχει μετά τον επόμενο συγχρονισμό.
explain-gap = Η κλήση παραλείπει το `{ $name }`.
explain-unrecorded = Το `{ $name }` συμμετείχε στην κλήση, αλλά η τιμή του δεν καταγράφηκε.
explain-cut = Από τα { $length } στοιχεία, τα { $recorded } καταγράφηκαν ένα προς ένα.
explain-left-out = { $count ->
    [one] Δεν σχεδιάζεται { $count } ακόμη buffer
   *[other] Δεν σχεδιάζονται { $count } ακόμη buffers
} αυτού του βήματος.
explain-text = Ως κείμενο, ο buffer γράφει `{ $text }`.
explain-nonblocking = Μια μη ανασταλτική κλήση απλώς ξεκινά τη μεταφορά: το αποτέλεσμα υπάρχει μετά την αναμονή της.
explain-goes-nowhere = Κανένα καταγεγραμμένο στοιχείο δεν λήφθηκε από το `{ $name }`.
explain-to-file = Γράφεται στο αρχείο.
explain-from-file = Διαβάστηκε από το αρχείο.
explain-goes-to = Αντιγράφεται στο `{ $name }` ({ $ranks }).
explain-goes-into = Συνυπολογίζεται στο `{ $name }` ({ $ranks }).
explain-never-arrived = Η κλήση δεν ολοκληρώθηκε, οπότε δεν ξέρουμε αν έφτασε κάτι στο `{ $name }`.
explain-untouched = Το MPI δεν έγραψε το `{ $name }`. Περιέχει ακόμη { $old }, όπως πριν από την κλήση.
explain-copied = Η διεργασία { $to } το πήρε από το `{ $source }` της διεργασίας { $from }.
explain-own = Η διεργασία { $rank } το πήρε από το δικό της `{ $source }`.
explain-in-place = Είναι το τμήμα της ίδιας της διεργασίας { $rank }, που ήταν ήδη στη θέση του.
explain-source-unrecorded = Ήρθε από τη διεργασία { $from }.
explain-sources-unrecorded = Οι τιμές από τις οποίες προήλθε δεν καταγράφηκαν.
explain-scan = Η Scan δίνει σε κάθε διεργασία το αποτέλεσμα έως και την ίδια. Άρα η διεργασία { $rank } συνδυάζει: { $ranks }.
explain-exscan = Η Exscan δίνει σε κάθε διεργασία το αποτέλεσμα των προηγούμενων. Άρα η διεργασία { $rank } συνδυάζει: { $ranks }.
explain-tie = Υπάρχει ισοπαλία στην τιμή { $value } ({ $ranks }), που δεν επηρεάζει το αποτέλεσμα.
explain-tie-index = Υπάρχει ισοπαλία στην τιμή { $value } ({ $ranks }), οπότε κερδίζει ο μικρότερος δείκτης: { $index }.
explain-op-sum = Οι τιμές σε αυτή τη θέση ({ $ranks }) προστίθενται.
explain-op-prod = Οι τιμές σε αυτή τη θέση ({ $ranks }) πολλαπλασιάζονται.
explain-op-max = Η διεργασία { $rank } έχει τη μεγαλύτερη τιμή σε αυτή τη θέση.
explain-op-min = Η διεργασία { $rank } έχει τη μικρότερη τιμή σε αυτή τη θέση.
explain-op-maxloc = Η διεργασία { $rank } έχει τη μεγαλύτερη τιμή, { $value }, οπότε κρατιέται και ο δείκτης της, { $index }.
explain-op-minloc = Η διεργασία { $rank } έχει τη μικρότερη τιμή, { $value }, οπότε κρατιέται και ο δείκτης της, { $index }.
explain-pair-maxloc = Το ζεύγος της διεργασίας { $rank } έχει τη μεγαλύτερη τιμή, οπότε είναι το αποτέλεσμα, μαζί με τον δείκτη του. Σε ισοπαλία κερδίζει ο μικρότερος δείκτης.
explain-pair-minloc = Το ζεύγος της διεργασίας { $rank } έχει τη μικρότερη τιμή, οπότε είναι το αποτέλεσμα, μαζί με τον δείκτη του. Σε ισοπαλία κερδίζει ο μικρότερος δείκτης.
explain-op-land = Το αποτέλεσμα είναι 1 μόνο αν καμία τιμή δεν είναι 0.
explain-op-lor = Το αποτέλεσμα είναι 1 αν κάποια τιμή δεν είναι 0.
explain-op-lxor = Το αποτέλεσμα είναι 1 αν το πλήθος των μη μηδενικών τιμών είναι περιττό.
explain-op-band = Ένα bit του αποτελέσματος είναι 1 μόνο αν είναι 1 σε όλες τις τιμές.
explain-op-bor = Ένα bit του αποτελέσματος είναι 1 αν είναι 1 σε κάποια τιμή.
explain-op-bxor = Ένα bit του αποτελέσματος είναι 1 αν είναι 1 σε περιττό πλήθος τιμών.
explain-op-user = Η `{ $op }` συνδυάζει τις τιμές με αυτή τη σειρά: { $ranks }.
describe-before = Η διεργασία { $rank } στέλνει το `{ $name }`: { $values }
describe-after = Μετά, το `{ $name }` της διεργασίας { $rank } περιέχει: { $values }
describe-old = Πριν από την κλήση, το `{ $name }` της διεργασίας { $rank } περιείχε: { $values }
describe-hidden = Το αποτέλεσμα στο `{ $name }` της διεργασίας { $rank } είναι κρυφό.
describe-never-arrived = Δεν έφτασε τίποτα στο `{ $name }` της διεργασίας { $rank }.
describe-part = Το τμήμα της διεργασίας { $rank } έχει πλήθος { $count } και μετατόπιση { $displacement }.

pause-heading = Χρόνος κάθε διεργασίας στην κλήση
never-returned = δεν επέστρεψε
explain-never-returned = Η εκτέλεση τελείωσε ενώ αυτή η κλήση ήταν σε εξέλιξη.
explain-barrier = Το φράγμα δεν μεταφέρει δεδομένα. Καμία διεργασία δεν φεύγει πριν φτάσει η τελευταία.
explain-finalize = Εδώ το πρόγραμμα παύει να χρησιμοποιεί το MPI.
explain-no-buffers = Σε αυτή την εκτέλεση δεν καταγράφηκε κανένας buffer.
explain-no-data = Η `{ $call }` δεν μεταφέρει δεδομένα του προγράμματος.
explain-to-nobody = Μια αποστολή ({ $ranks }) έχει προορισμό MPI_PROC_NULL, οπότε δεν μεταφέρει τίποτα.
explain-from-nobody = Μια λήψη ({ $ranks }) έχει πηγή MPI_PROC_NULL, οπότε αφήνει τον buffer της όπως ήταν.
explain-groups = Κάθε πλαίσιο είναι ένας νέος communicator. Κάθε δίσκος είναι μια διεργασία του MPI_COMM_WORLD, με τον αριθμό της στον νέο από κάτω.
explain-no-group = Το αποτέλεσμα είναι MPI_COMM_NULL για: { $ranks }.
describe-pause = Διεργασία { $rank } στην `{ $call }`: { $time }
timeline-key = γραμμή: υπολογίζει · τελείες: αναμένει · γεμάτο: κλήση
timeline-waits = αναμένει
timeline-from = από { $time }
describe-step = Βήμα { $step }: `{ $calls }` ({ $ranks })

round = ΓΥΡΟΣ { $number }
round-result = ΤΕΛΙΚΑ
round-message = διεργ. { $from } → διεργ. { $to }, { $size }
fact-rounds = { $count } { $count ->
    [one] γύρος
   *[other] γύροι
}
rounds-not-collective = Αυτή η προβολή δείχνει τα μηνύματα μέσα σε μια συλλογική κλήση, όπως η `MPI_Bcast` ή η `MPI_Reduce`. Αυτό το βήμα δεν είναι τέτοια.
rounds-none = Σε αυτή την κλήση δεν καταγράφηκε μήνυμα μεταξύ διεργασιών.
explain-round = Ο γύρος { $number } έχει { $count } { $count ->
    [one] μήνυμα
   *[other] μηνύματα
}{ $unlisted ->
    [0] { "" }
   *[other] { " " }(εκτός λίστας: { $unlisted })
}. Επιλέξτε έναν γύρο για να δείτε τι μεταφέρουν τα μηνύματά του.
describe-round = Γύρος { $number }, από διεργασία σε διεργασία: { $list }

datatype-none = Αυτό το βήμα δεν έχει buffer, άρα ούτε τύπο δεδομένων.
datatype-one = Ένα στοιχείο του «{ $name }», ανά byte
datatype-in = Πάνω στο «{ $name }» της διεργ. { $rank }
datatype-gap = κενό
datatype-padding = γέμισμα
datatype-more = κ.ο.κ.
datatype-next = εδώ αρχίζει το επόμενο
datatype-item = στοιχείο { $number } από το byte { $start }
datatype-rest = { $count } ακόμη { $count ->
    [one] στοιχείο
   *[other] στοιχεία
}
fact-size = μέγεθος { $bytes } B
fact-extent = έκταση { $bytes } B
fact-lower-bound = κάτω όριο { $bytes }
legend-block = δεδομένα που στέλνονται
legend-type-gap = παραλείπεται (όχι σε κλίμακα)
explain-type-dense = Ένα στοιχείο του `{ $name }` έχει { $size } byte δεδομένων χωρίς κενά. Το επόμενο αρχίζει { $extent } byte πιο πέρα.
explain-type-gaps = Ένα στοιχείο του `{ $name }` έχει { $size } byte δεδομένων, αλλά εκτείνεται σε { $extent }: το MPI παραλείπει τα κενά. Το επόμενο αρχίζει { $extent } byte πιο πέρα.
explain-type-interleaves = Ένα στοιχείο του `{ $name }` έχει { $size } byte δεδομένων. Η έκτασή του είναι μόνο { $extent } byte, οπότε το επόμενο αρχίζει πριν τελειώσει αυτό, και διαπλέκονται.
explain-left-out-members = Ο τύπος `{ $name }` παραλείπει αυτά τα μέλη της δομής: { $list }.
describe-type = Ο τύπος `{ $name }` έχει μέγεθος { $size }, έκταση { $extent } και κάτω όριο { $bound }, σε byte.
describe-block = Στο byte { $offset }: { $count } × `{ $datatype }`

requests-none = Αυτή η εκτέλεση δεν έκανε μη ανασταλτική κλήση, όπως η `MPI_Isend` ή η `MPI_Irecv`, άρα δεν έχει αιτήματα.
fact-requests = { $shown } από { $count }
request-call = { $call }, γραμμή { $line }
request-unfinished = δεν ολοκληρώθηκε
request-unrecorded = άγνωστο τέλος
request-owns-send = μη γράφετε το `{ $name }` ({ $count } × { $datatype })
request-owns-recv = μη διαβάζετε/γράφετε το `{ $name }` ({ $count } × { $datatype })
request-owns-nothing = δεν κρατά buffer
explain-requests = Κάθε μπάρα είναι ένα αίτημα, από την κλήση που το ξεκινά ως εκείνη που το ολοκληρώνει. Στο μεταξύ ο buffer του ανήκει στο MPI.
describe-request = Η διεργασία { $rank } ξεκινά την `{ $call }` στη γραμμή { $line }: { $owns }.
describe-request-end = Η `{ $call }` στη γραμμή { $line } το ολοκληρώνει μετά από { $time }.
describe-request-open = Καμία καταγεγραμμένη κλήση δεν το ολοκληρώνει.

traffic-title = Ποιος έστειλε πόσα σε ποιον
traffic-from = ΑΠΟ
traffic-to = ΠΡΟΣ
legend-traffic = εντονότερο = περισσότερα, έως { $most }
describe-traffic = { $count ->
    [0] Η διεργασία { $rank } δεν έστειλε τίποτα.
   *[other] Η διεργασία { $rank } έστειλε, ανά παραλήπτη: { $list }
}
load-title = Υπολογισμός και αναμονή
legend-computing = υπολογισμός
legend-waiting = στο MPI: αναμονή ή μεταφορά
describe-load = Η διεργασία { $rank } υπολόγιζε για { $computing } και πέρασε { $inside } σε κλήσεις MPI.
sweep-cores = { $count } { $count ->
    [one] πυρήνας
   *[other] πυρήνες
}
fact-cores = σε αυτή τη μηχανή: { sweep-cores }
legend-ideal = ιδανική
explain-sweep-short = Το πρόγραμμα είναι τόσο σύντομο που η εκκίνηση κοστίζει περισσότερο από τη δουλειά του. Δώστε του περισσότερη δουλειά για να δείτε επιτάχυνση.

waits-title = Ποιος περιμένει ποιον
waits-key = το βέλος δείχνει ποια διεργασία περιμένουν
waits-ended = τερμάτισε
describe-wait = Η διεργασία { $rank } περιμένει στην `{ $call }`: { $on }.
describe-ended = Η διεργασία { $rank } τερμάτισε.
