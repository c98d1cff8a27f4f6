# Greek: a model-written translation.

lesson = Μάθημα
own-program = Δικό σας πρόγραμμα
ranks = Διεργασίες
fewer-ranks = Μία διεργασία λιγότερη
more-ranks = Μία διεργασία περισσότερη
run = Εκτέλεση
run-hint = Εκτέλεση (Ctrl+Enter)
stop = Διακοπή
mode = Λειτουργία
mode-check = Έλεγχος
mode-check-hint = Καταγραφή κάθε buffer και αναζήτηση λαθών
mode-fast = Ταχεία
mode-fast-hint = Βελτιστοποίηση χωρίς καταγραφή, για μέτρηση χρόνου
theme = Φωτεινό ή σκοτεινό θέμα
status-queued = Αναμονή για προηγούμενη εκτέλεση…
status-downloading = Λήψη μεταγλωττιστή, μία φορά: { $megabytes } MB
status-compiling = Μεταγλώττιση…
status-running = Εκτέλεση…
status-trying-schedules = Δοκιμή άλλων σειρών μηνυμάτων…
status-finished = Τελείωσε σε { $time }
status-replayed = Από καταγραφή
status-stopped = Διακόπηκε
status-not-compiled = Δεν μεταγλωττίστηκε
status-outdated = Άλλαξε: εκτελέστε για νέο σχήμα

region-program = Πρόγραμμα
editor-label = Κώδικας του { $name }. Για έξοδο από τον επεξεργαστή, πατήστε Escape και μετά Tab.
files = Αρχεία
file-tools = Ενέργειες αρχείων
file-name = Όνομα αρχείου
file-language = Γλώσσα του αρχείου
file-add = Νέο αρχείο
file-upload = Ανεβάστε κώδικα ή δεδομένα (ή σύρετέ τα στη σελίδα)
file-download = Λήψη του αρχείου
file-rename = Μετονομασία του αρχείου
file-delete = Διαγραφή του αρχείου
file-is-data = Το { $name } περιέχει { $bytes } byte δεδομένων. Το πρόγραμμά σας μπορεί να το ανοίξει με αυτό το όνομα.
options = Επιλογές
options-hint = Ορίσματα, είσοδος και σημαίες μεταγλώττισης
arguments = Ορίσματα
flags = Σημαίες μεταγλώττισης
stdin = Τυπική είσοδος της διεργασίας 0

undo = Αναίρεση
dismiss = Κλείσιμο
bad-ranks = Το πλήθος των διεργασιών πρέπει να είναι από 1 έως { $most }, όχι `{ $text }`.
bad-file-name = Το `{ $name }` δεν μπορεί να είναι όνομα αρχείου. Δοκιμάστε κάτι σαν `util.h` ή `data/input.txt`.
file-name-taken = Υπάρχει ήδη αρχείο με όνομα `{ $name }`.
files-removed = Έγινε αφαίρεση: `{ $names }`.
file-unreadable = Ο φυλλομετρητής δεν μπόρεσε να διαβάσει το `{ $name }`. Αν είναι φάκελος, επιλέξτε τα αρχεία μέσα του.
file-too-large = Το `{ $name }` ξεπερνά τα { $megabytes } MiB που επιτρέπεται να ανεβούν.
unclosed-quote = Κάποια εισαγωγικά δεν κλείνουν στο `{ $text }`.
picture-not-saved = Ο φυλλομετρητής δεν μπόρεσε να κάνει το σχήμα PNG. Δοκιμάστε SVG.

region-results = Αποτελέσματα
findings = Ευρήματα
finding-places = Γραμμές αυτού του ευρήματος
help = Βοήθεια:
views = Προβολές
view-buffers = Buffers
view-messages = Μηνύματα
view-datatype = Τύπος
view-requests = Αιτήματα
view-performance = Επίδοση
view-output = Έξοδος
view-timeline = Χρονογραμμή
enlarge = Σχήμα σε όλη τη σελίδα
stage-empty = Πατήστε «Εκτέλεση» για να δείτε τους buffers κάθε διεργασίας πριν και μετά από κάθε κλήση.
stage-running = Το σχήμα εμφανίζεται όταν τελειώσει η εκτέλεση.
stage-not-compiled = Δεν υπάρχει ακόμη σχήμα, γιατί το πρόγραμμα δεν μεταγλωττίστηκε.
stage-no-calls = Αυτή η εκτέλεση δεν έχει επικοινωνία για σχεδίαση.
stage-fast = Η «Ταχεία» δεν καταγράφει τίποτα. Επιλέξτε «Έλεγχος» και εκτελέστε ξανά για να δείτε τους buffers.
calls-cut = Το πρόγραμμα έκανε περισσότερες κλήσεις από τις { $count } που καταγράφηκαν. Ελέγχθηκαν όλες.
output-none = Δεν τυπώθηκε τίποτα.
output-later = Τυπώθηκε μετά το τρέχον βήμα
output-exit-code = Κωδικός εξόδου { $code }
output-download = Λήψη όλων ({ $bytes } byte)
files-written = Αρχεία που γράφτηκαν

previous = Πίσω
next = Επόμενο
play = Έναρξη
pause = Παύση
step = Βήμα
step-of = Βήμα { $step } από { $steps }
axis-steps = Λογικά βήματα
axis-time = Χρόνος

picture-label = Σχήμα: { $title }
picture-with-keys = Σχήμα: { $title }. Τα βέλη μετακινούν την επιλογή.
picture-controls = Χειριστήρια σχήματος
picture-exports = Άλλες μορφές του σχήματος
picture-as-text = Κείμενο
picture-save = Αποθήκευση σχήματος ως { $format }
replay = Ξανά
hide-result = Απόκρυψη
old-values = Παλιές τιμές
zoom-in = Μεγέθυνση
zoom-out = Σμίκρυνση

algorithm = Αλγόριθμος
algorithm-linear = Γραμμικός
algorithm-linear-idea = Τα δεδομένα πάνε κατευθείαν σε όποια τα χρειάζεται, ή μέσω μίας διεργασίας. Απλό, αλλά αυτή κάνει όλη τη δουλειά.
algorithm-binomial-tree = Διωνυμικό δέντρο
algorithm-binomial-tree-idea = Οι διεργασίες προωθούν τα δεδομένα σε δέντρο, οπότε οι διπλάσιες θέλουν μόνο έναν γύρο παραπάνω.
algorithm-ring = Δακτύλιος
algorithm-ring-idea = Κάθε διεργασία μιλά μόνο με τις γειτονικές της. Πολλοί γύροι, αλλά πουθενά συμφόρηση.
algorithm-recursive-doubling = Αναδρ. διπλασιασμός
algorithm-recursive-doubling-idea = Οι διεργασίες ανταλλάσσουν ανά δύο ό,τι έχουν, με ταίρι σε διπλάσια απόσταση σε κάθε γύρο.
sweep-start = Μέτρηση επιτάχυνσης
sweep-idea = Χρονομετρά το πρόγραμμα στη λειτουργία «Ταχεία» με διάφορα πλήθη διεργασιών. Αυτή η μηχανή έχει { $cores } { $cores ->
    [one] πυρήνα
   *[other] πυρήνες
}.
