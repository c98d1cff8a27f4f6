# Greek: a model-written translation.

preview-file = Αρχείο για προβολή
preview-empty = Το αρχείο είναι κενό.
preview-too-large = Το αρχείο είναι πολύ μεγάλο για προβολή: το όριο είναι { $mebibytes } MiB. Μπορείτε πάντως να το κατεβάσετε.
preview-damaged = Ο περιηγητής δεν μπορεί να διαβάσει την εικόνα. Ελέγξτε την κεφαλίδα της και ότι το πρόγραμμα έκλεισε το αρχείο.
preview-not-netpbm = Το αρχείο δεν αρχίζει όπως μια εικόνα PBM, PGM ή PPM: P1 έως P6, πλάτος και ύψος, και μετά η μέγιστη τιμή.
preview-out-of-range = Η γραμμή { $row } έχει την τιμή { $value }, ενώ η κεφαλίδα επιτρέπει μόνο από 0 έως { $most }.
preview-cut-short = Η κεφαλίδα δηλώνει { $width } × { $height } εικονοστοιχεία, αλλά το αρχείο έχει μόνο { $found }.
preview-curves = Γράφημα
preview-heat-map = Χάρτης θερμότητας
preview-cells = Πίνακας
preview-size = Γραμμές: { $rows }, στήλες: { $columns }
preview-range = Το σκούρο είναι { $least } και το φωτεινό { $most }.
preview-first-cells = Εμφανίζονται μόνο οι πρώτες γραμμές και στήλες.
