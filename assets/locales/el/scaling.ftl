## Where a program runs

machine-own = Αυτός ο υπολογιστής
machine-simulated = Εικονική συστοιχία
machine-hint = Πού εκτελείται το πρόγραμμα, και με πόσα νήματα
machine-own-idea = Οι χρόνοι είναι πραγματικοί, και οι διεργασίες μοιράζονται τους πυρήνες αυτού του υπολογιστή.
machine-simulated-idea = Το πρόγραμμα εκτελείται πραγματικά, αλλά το ρολόι του προσομοιώνεται: κάθε διεργασία έχει έναν πυρήνα, και ένα μήνυμα διαρκεί καθυστέρηση + byte / εύρος ζώνης.
machine-named = Μηχανή
machine-named-default = Τυπική συστοιχία
machine-named-ethernet = Υπολογιστές σε Ethernet
machine-named-supercomputer = Υπερυπολογιστής
machine-named-classroom = Στρογγυλοί αριθμοί
machine-named-custom = Δικές σας τιμές
figure-coresPerNode = Πυρήνες ανά κόμβο
figure-latencyUs = Καθυστέρηση, µs
figure-bandwidthGBs = Εύρος ζώνης, GB/s
figure-localLatencyUs = Καθυστέρηση στον κόμβο, µs
figure-localBandwidthGBs = Εύρος ζώνης στον κόμβο, GB/s
threads = Νήματα ανά διεργασία
bad-cores = «{ figure-coresPerNode }»: χρειάζεται ακέραιος από { $least } έως { $most }, όχι `{ $text }`.
bad-figure = { $figure ->
    [latencyUs] «{ figure-latencyUs }»
    [bandwidthGBs] «{ figure-bandwidthGBs }»
    [localLatencyUs] «{ figure-localLatencyUs }»
   *[localBandwidthGBs] «{ figure-localBandwidthGBs }»
}: χρειάζεται αριθμός από { $least } έως { $most }, όχι `{ $text }`.
bad-threads = Το πλήθος των νημάτων πρέπει να είναι από 1 έως { $most }, όχι `{ $text }`.
bad-cluster = Το `{ $text }` στη διεύθυνση δεν είναι μηχανή. Γράψτε ένα από τα `{ $names }`, ή έγκυρες τιμές σε JSON.
too-many-for-this-computer = Αυτός ο υπολογιστής εκτελεί το πολύ { $most } διεργασίες. Επιλέξτε λιγότερες για να αφήσετε την εικονική συστοιχία.
link-bad-machine = Ο σύνδεσμος ζητά αδύνατη συστοιχία ή αδύνατο πλήθος νημάτων.
status-simulated = Τέλος σε { $time } (προσομοίωση)
axis-simulated = Χρόνος προσομοίωσης
output-simulated = Οι χρόνοι είναι προσομοιωμένοι
fact-simulated = χρόνος προσομοίωσης
fact-cluster = εικονική συστοιχία ({ $cores } ανά κόμβο, { $latency }, { $bandwidth })
timeline-from-simulated = { $time }, προσομ.
unit-rate = { $size }/s

## Studies

study = Μελέτη κλιμάκωσης
study-strong = Ισχυρή κλιμάκωση
study-weak = Ασθενής κλιμάκωση
study-ping-pong = Πινγκ πονγκ
study-collective = Αλγόριθμοι
study-strong-idea = Χρονομετρά το πρόγραμμά σας στη λειτουργία «Ταχεία», με το ίδιο πρόβλημα σε όλο και περισσότερες διεργασίες. Τα νήματα και τα μεγέθη είναι προαιρετικές λίστες, με μία καμπύλη ανά τιμή.
study-weak-idea = Χρονομετρά το πρόγραμμά σας σε πρόβλημα που μεγαλώνει μαζί με τις διεργασίες. Δώστε το μέγεθος για έναν πυρήνα, εκτός αν το πρόγραμμα μεγαλώνει μόνο του το πρόβλημα.
study-ping-pong-idea = Εκτελεί ένα πρόγραμμα του εργαστηρίου, όπου δύο διεργασίες ανταλλάσσουν ένα μήνυμα.
study-collective-idea = Εκτελεί ένα πρόγραμμα του εργαστηρίου, που χρονομετρά μία συλλογική κλήση με καθέναν από τους αλγορίθμους της.
study-start = Μέτρηση
study-progress = μετρήθηκαν { $done } από { $count }
study-cores = Πυρήνες: διεργασίες × νήματα
study-sizes = Μεγέθη προβλήματος
study-size-per-core = Μέγεθος σε έναν πυρήνα
study-bytes = Byte
study-message-size = Μέγεθος μηνύματος
study-call = Συλλογική κλήση
study-against = Ως προς
study-channel = Το μέγεθος δίνεται με
channel-arguments = τα ορίσματα
channel-stdin = την είσοδο
channel-flags = μια σημαία μεταγλώττισης
study-pattern = με αυτή τη μορφή
study-growth = Το έργο αυξάνει ως
study-log = Λογαριθμικοί άξονες
study-keep = Διατήρηση για σύγκριση
study-keep-hint = Κρατήστε αυτές τις καμπύλες, αλλάξτε το πρόγραμμα ή τη μηχανή, και μετρήστε ξανά για να δείτε και τις δύο εκδοχές
study-drop = Αφαίρεση των άλλων
study-csv = Αποθήκευση των μετρήσεων ως πίνακα
study-between-nodes = μεταξύ δύο κόμβων
study-within-node = μέσα σε έναν κόμβο
study-bad-number = Το `{ $text }` δεν είναι ακέραιος από 1 έως { $most }.
study-too-many-numbers = Μια λίστα μπορεί να έχει το πολύ { $most } αριθμούς.
study-too-many-curves = Τα μεγέθη και τα νήματα μαζί μπορούν να δώσουν το πολύ { $most } καμπύλες.
study-one-list = Μόνο το μέγεθος του οριζόντιου άξονα μπορεί να έχει πολλές τιμές.
study-no-runs = Δεν υπάρχει τίποτα προς εκτέλεση. Το πλήθος πυρήνων πρέπει να είναι πολλαπλάσιο του πλήθους νημάτων.
study-needs-cluster = Αυτός ο υπολογιστής εκτελεί το πολύ { $most } διεργασίες. Για περισσότερες, επιλέξτε «Εικονική συστοιχία» στην επάνω γραμμή.
study-no-placeholder = Το `{ $text }` χρειάζεται `{ $placeholder }` στη θέση του μεγέθους.
study-too-short = Ήταν πολύ σύντομο για το ρολόι.
measure-time = Χρόνος
measure-speed-up = Επιτάχυνση
measure-efficiency = Αποδοτικότητα
measure-bandwidth = Εύρος ζώνης
measure-simulated = { $measure } (προσομοίωση)
series-size = n = { $size }
series-size-per-core = n = { $size } σε έναν πυρήνα
series-threads = { $count ->
    [one] 1 νήμα ανά διεργασία
   *[other] { $count } νήματα ανά διεργασία
}
series-serial = { $name } ({ $share } σειριακό)
legend-simulated = προσομοίωση
legend-timed = μέτρηση
legend-amdahl = νόμος του Amdahl, προσαρμογή
explain-strong = Επιτάχυνση είναι ο χρόνος σε έναν πυρήνα διά τον χρόνο σε περισσότερους, και αποδοτικότητα η επιτάχυνση ανά πυρήνα.
explain-weak = Κάθε πυρήνας έχει το ίδιο έργο, άρα ιδανικά ο χρόνος μένει ίδιος. Αποδοτικότητα είναι ο χρόνος σε έναν πυρήνα διά τον χρόνο σε περισσότερους.
explain-base = Το μικρότερο πλήθος πυρήνων που μετρήθηκε ({ $base }) θεωρείται 100% αποδοτικό.
explain-amdahl = Ο νόμος του Amdahl ταιριάζει καλύτερα αν το { $share } του έργου είναι σειριακό, κάτι που θα περιόριζε την επιτάχυνση στο { $most }.
explain-amdahl-none = Αυτοί οι χρόνοι δεν δείχνουν σειριακό μέρος.
explain-decline = Πέρα από τους { $count } πυρήνες ο χρόνος αυξάνει ξανά. Ο νόμος του Amdahl δεν το περιγράφει, γι’ αυτό η προσαρμογή αγνοεί αυτές τις εκτελέσεις.
explain-own-cores = Πέρα από τους πυρήνες αυτού του υπολογιστή ({ $cores }) μην περιμένετε κέρδος. Στην εικονική συστοιχία κάθε διεργασία έχει έναν πυρήνα.
explain-size-unused = Το μέγεθος δεν φαίνεται να παίζει ρόλο. Ελέγξτε ότι το πρόγραμμα το διαβάζει και δεν το ορίζει ξανά.
explain-failed = Αυτές οι εκτελέσεις απέτυχαν και δεν σχεδιάζονται ({ $runs }).
explain-ping-pong = Ο χρόνος είναι το μισό μιας διαδρομής με επιστροφή. Ένα μικρό μήνυμα διαρκεί περίπου όσο η καθυστέρηση, και ένα μεγάλο περίπου το μέγεθός του διά το εύρος ζώνης.
explain-collective = Ο χρόνος μίας κλήσης ώσπου να τελειώσει η τελευταία διεργασία, με ποσότητα { $size }.
explain-collective-by-size = Ο χρόνος μίας κλήσης σε { $ranks } διεργασίες, ώσπου να τελειώσει η τελευταία.

## Where the time went

spent = Πού πήγε ο χρόνος
spent-needs-cluster = Μια εκτέλεση στην εικονική συστοιχία δείχνει επίσης τον χρόνο κάθε γραμμής και την κρίσιμη διαδρομή, και στις δύο λειτουργίες.
spent-ranks-title = Χρόνος ανά διεργασία
spent-lines-title = Χρόνος ανά γραμμή
spent-peak = { $time } στη διεργασία { $rank }
spent-elsewhere = Αλλού
fact-mean = μέσος όρος όλων των διεργασιών
fact-between-nodes = { $size } μεταξύ κόμβων
legend-transferring = μεταφορά
legend-idle = αναμονή άλλης διεργασίας
legend-node = ένας κόμβος (διεργασίες: { $count })
legend-critical = κρίσιμη διαδρομή
describe-spent = { $what }: υπολογισμός { $computing }, μεταφορά { $transferring }, αναμονή { $waiting }
explain-spent = Συνολικά οι διεργασίες περνούν το { $computing }% του χρόνου σε υπολογισμό, το { $transferring }% σε μεταφορά και το { $waiting }% σε αναμονή.
explain-busiest = Η διεργασία { $rank } υπολογίζει περισσότερο: { $most }, έναντι μέσου όρου { $mean }.
explain-thin-rows = Μια λεπτή γραμμή είναι ο μέσος όρος πολλών διεργασιών. Επιλέξτε τη για να τις δείτε.
explain-spent-lines = Ο υπολογισμός χρεώνεται στη γραμμή του βρόχου του, αλλιώς στην κλήση που ακολουθεί. Επιλέξτε μια διεργασία παραπάνω για να δείτε τις δικές της γραμμές.
critical-title = Κρίσιμη διαδρομή
explain-critical = Αυτή η αλυσίδα καθόρισε το τέλος της εκτέλεσης, άρα αξίζει να επιταχυνθεί μόνο ό,τι βρίσκεται πάνω της. Περνά { $travel } σε μηνύματα και { $own } σε διεργασίες· το μεγαλύτερο μέρος ({ $most }) έχει η { $ranks }.
explain-critical-cut = Η διαδρομή ήταν πολύ μεγάλη, και αυτή είναι μόνο η αρχή της.
explain-traffic-groups = Ένα κελί αθροίζει { $count } αποστολείς και { $count } παραλήπτες. Επιλέξτε μια γραμμή και μεγεθύνετε για να δείτε μεμονωμένες διεργασίες.

## Many ranks

look-at = Διεργασία
overview-call = ΚΛΗΣΗ
overview-values = Το πρώτο στοιχείο και στις { $count } διεργασίες: εντονότερο το μεγαλύτερο
overview-times = Ο χρόνος στην κλήση και στις { $count } διεργασίες: εντονότερο το μακρύτερο
legend-thin = άλλες διεργασίες: εντονότερο όπου περισσότερες είναι σε κλήση
explain-goes-out-of-view = Καμία ορατή διεργασία δεν έχει καταγεγραμμένο στοιχείο από το `{ $name }`.
explain-only-in-view = Μετρώνται μόνο οι ορατές διεργασίες.
explain-op-many = Η `{ $op }` συνδυάζει τις τιμές από: { $ranks }.
explain-chosen-from = Το αποτέλεσμα είναι η τιμή από: { $ranks }.
explain-round-many = Μηνύματα στον γύρο { $number }: { $count }. Της διεργασίας { $rank } είναι χρωματιστά, και μια λεπτή γραμμή περιέχει πολλές διεργασίες.
output-other-ranks = Εμφάνιση άλλων διεργασιών ({ $count }, από { $first } έως { $last })
